#pragma once

#include "core/support/vec2.h"
#include "core/tape/native_code.h"
#include "core/tape/series_table.h"

namespace sodalab {

/// Runs a tape at one point, in vector instructions across the window. This is what a learner's loop calls.
class PointRunner {
public:
    using Pair = NativeCode::Pair;

    PointRunner(const Tape& tape, const WindowTables& tables, InstructionSet set = bestInstructionSet());

    void setRound(int t);

    /// Returns the pass's first two outputs. The x stage runs again only if x or the round has changed.
    Pair run(std::size_t pass, double x1, double x2, double y1, double y2) {
        const bool sameX = x1 == x1_ && x2 == x2_;
        x1_ = x1;
        x2_ = x2;
        if (nativePasses_ == nullptr) [[unlikely]]
            return interpret(pass, sameX, y1, y2);
        if (sameX) return nativePasses_[pass].atSameX(memory_, groups_, x1, x2, y1, y2, window_);
        return nativePasses_[pass].atNewX(memory_, groups_, x1, x2, y1, y2, window_);
    }
    void run(std::size_t pass, const Vec2& x, const Vec2& y) { run(pass, x[0], x[1], y[0], y[1]); }

    /// Where each run of the pass leaves this output.
    const double& output(std::size_t pass, std::size_t index) const {
        return memory_[tape_.passes[pass].outputs[index]];
    }
    bool isNative() const { return nativePasses_ != nullptr; }

    /// For generated code that calls the passes itself. It then has the runner to itself, but for setRound.
    struct Entry {
        const NativeCode::Pass* passes;
        double* memory;
        const std::size_t* groups;
        const double* window;
    };
    Entry entry() const { return {nativePasses_, memory_, &groups_, &window_}; }

private:
    struct BoundStage {
        const Stage* stage = nullptr;
        std::vector<Call> shared;
        std::vector<Call> alone;
    };

    BoundStage bind(const Stage& stage) const;
    Pair interpret(std::size_t pass, bool sameX, double y1, double y2);
    void runStage(const BoundStage& bound);
    void runScalars(const std::vector<Instruction>& instructions);
    void runWindow(const BoundStage& bound);
    void loadSeries(std::size_t firstRow, std::size_t count);

    const Tape& tape_;
    WindowTables tables_;
    std::size_t blockLanes_;  // a longer window is run block by block
    Registers registers_;
    double* memory_;
    double window_;
    std::shared_ptr<const NativeCode> native_;
    const NativeCode::Pass* nativePasses_ = nullptr;
    BoundStage xStage_;
    std::vector<BoundStage> passes_;
    std::size_t firstRow_ = 0;
    std::size_t rowCount_ = 0;
    std::size_t groups_ = 0;
    std::size_t maskedRows_ = 0;
    double x1_ = undefined;  // of the last x stage
    double x2_ = undefined;
};

}  // namespace sodalab
