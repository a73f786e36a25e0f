#pragma once

#include "core/support/vec2.h"
#include "core/tape/registers.h"
#include "core/tape/series_table.h"

namespace sodalab {

/// Runs a tape at one point, in vector instructions across the window. This is what a learner's loop calls.
class PointRunner {
public:
    PointRunner(const Tape& tape, const WindowTables& tables, InstructionSet set = bestInstructionSet());

    void setRound(int t);
    /// The x stage runs again only if x or the round has changed.
    void run(std::size_t pass, const Vec2& x, const Vec2& y);
    double output(std::size_t pass, std::size_t index) const { return scalars_[tape_.passes[pass].outputs[index]]; }

private:
    struct BoundStage {
        const Stage* stage;
        std::vector<Call> shared;
        std::vector<Call> alone;
    };

    BoundStage bind(const Stage& stage);
    void runStage(const BoundStage& bound);
    void runScalars(const std::vector<Instruction>& instructions);
    void runWindow(const BoundStage& bound);
    void loadSeries(std::size_t firstRow, std::size_t count);

    const Tape& tape_;
    WindowTables tables_;
    std::size_t blockLanes_;  // a longer window is run block by block
    Registers registers_;
    double* scalars_;
    BoundStage xStage_;
    std::vector<BoundStage> passes_;
    std::size_t firstRow_ = 0;
    std::size_t rowCount_ = 0;
    bool xStageValid_ = false;
};

}  // namespace sodalab
