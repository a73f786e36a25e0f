#include "core/tape/batch_runner.h"

namespace sodalab {

BatchRunner::BatchRunner(const Tape& tape, WindowTables tables, InstructionSet set)
    : tape_(tape),
      tables_(std::move(tables)),
      registers_(tape, SlotKind::Point, batchSize, set),
      accumulate_(kernelFor(set, Op::Mean, 1)),
      xStage_(bind(tape.xStage)) {
    for (const Tape::Pass& pass : tape.passes) passes_.push_back(bind(pass.stage));
}

BatchRunner::BoundStage BatchRunner::bind(const Stage& stage) {
    BoundStage bound{
        registers_.bind(stage.before), registers_.bind(stage.windowAlone), {}, registers_.bind(stage.after)};
    for (const Instruction& mean : stage.means)
        bound.means.push_back({registers_.at(mean.out), registers_.at(mean.in[0])});
    return bound;
}

void BatchRunner::load(Slot first, std::span<const Vec2> points) {
    double* __restrict firsts = registers_.at(first);
    double* __restrict seconds = registers_.at(first + 1);
    for (std::size_t lane = 0; lane < points.size(); ++lane) {
        firsts[lane] = points[lane][0];
        seconds[lane] = points[lane][1];
    }
    for (std::size_t lane = points.size(); lane < groups_ * laneGroup; ++lane) {
        firsts[lane] = points.back()[0];
        seconds[lane] = points.back()[1];
    }
}

void BatchRunner::place(int t, std::span<const Vec2> x) {
    round_ = t;
    groups_ = groupsFor(x.size());
    for (const Tape::Load& load : tape_.tabled) {
        *registers_.at(load.slot) = (*tables_.means)[load.column][static_cast<std::size_t>(t - 1)];
    }
    load(Tape::xSlot, x);
    runStage(xStage_);
}

void BatchRunner::run(std::size_t pass, std::span<const Vec2> y) {
    load(Tape::ySlot, y);
    runStage(passes_[pass]);
}

void BatchRunner::runStage(const BoundStage& bound) {
    const std::size_t lanes = groups_ * laneGroup;
    runCalls(bound.before, groups_);
    for (const BoundMean& mean : bound.means) std::fill_n(mean.sums, lanes, 0.0);
    for (int row = std::max(0, round_ - tables_.window); row < round_ && !bound.means.empty(); ++row) {
        throwIfCancelled(tables_.stop);
        for (const Tape::Load& load : tape_.series) {
            *registers_.at(load.slot) = (*tables_.series)[load.column][static_cast<std::size_t>(row)];
        }
        runCalls(bound.window, groups_);
        for (const BoundMean& mean : bound.means) accumulate_(mean.sums, mean.terms, nullptr, nullptr, groups_);
    }
    const double window = tables_.window;
    for (const BoundMean& mean : bound.means) {
        for (std::size_t lane = 0; lane < lanes && window > 1; ++lane) mean.sums[lane] /= window;
    }
    runCalls(bound.after, groups_);
}

}  // namespace sodalab
