#pragma once

#include <span>

#include "core/support/vec2.h"
#include "core/tape/registers.h"
#include "core/tape/series_table.h"

namespace sodalab {

constexpr std::size_t batchSize = 64;

/// One output at each of a batch's points.
struct Lanes {
    const double* values;
    std::size_t stride;  // 0 if it is the same at all

    double operator[](std::size_t lane) const { return values[lane * stride]; }
};

/// Runs a tape at up to batchSize points of one round, in vector instructions across the points.
class BatchRunner {
public:
    BatchRunner(const Tape& tape, WindowTables tables, InstructionSet set = bestInstructionSet());

    /// Runs the x stage.
    void place(int t, std::span<const Vec2> x);
    /// Takes one y for each placed x.
    void run(std::size_t pass, std::span<const Vec2> y);

    Lanes output(std::size_t pass, std::size_t index) const {
        const Slot slot = tape_.passes[pass].outputs[index];
        return {registers_.at(slot), registers_.layout().isWide(slot) ? 1U : 0U};
    }

private:
    struct BoundMean {
        double* sums;
        const double* terms;
    };
    struct BoundStage {
        std::vector<Call> before;
        std::vector<Call> window;
        std::vector<BoundMean> means;
        std::vector<Call> after;
    };

    BoundStage bind(const Stage& stage);
    void load(Slot first, std::span<const Vec2> points);
    void runStage(const BoundStage& bound);

    const Tape& tape_;
    WindowTables tables_;
    Registers registers_;
    Kernel accumulate_;
    BoundStage xStage_;
    std::vector<BoundStage> passes_;
    int round_ = 1;
    std::size_t groups_ = 0;
};

}  // namespace sodalab
