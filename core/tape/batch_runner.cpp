#include "core/tape/batch_runner.h"

#include <algorithm>

namespace sodalab {

BatchRunner::BatchRunner(const Tape& tape, const WindowTables& tables, InstructionSet set)
    : tape_(tape), tables_(tables), registers_(tape, SlotKind::Point, batchSize, set), xStage_(bind(tape.xStage)) {
    for (const Tape::Pass& pass : tape.passes) passes_.push_back(bind(pass.stage));
}

BatchRunner::BoundStage BatchRunner::bind(const Stage& stage) {
    return {registers_.bind(stage.before), registers_.bind(stage.windowAlone), &stage.means,
            registers_.bind(stage.after)};
}

void BatchRunner::load(Slot first, std::span<const Vec2> points) {
    double* firsts = registers_.at(first);
    double* seconds = registers_.at(first + 1);
    for (std::size_t lane = 0; lane < groups_ * laneGroup; ++lane) {
        const Vec2& point = points[std::min(lane, points.size() - 1)];
        firsts[lane] = point[0];
        seconds[lane] = point[1];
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
    for (const Instruction& mean : *bound.means) std::fill_n(registers_.at(mean.out), lanes, 0.0);
    for (int row = std::max(0, round_ - tables_.window); row < round_ && !bound.means->empty(); ++row) {
        for (const Tape::Load& load : tape_.series) {
            *registers_.at(load.slot) = (*tables_.series)[load.column][static_cast<std::size_t>(row)];
        }
        runCalls(bound.window, groups_);
        for (const Instruction& mean : *bound.means) {
            double* __restrict sums = registers_.at(mean.out);
            const double* __restrict terms = registers_.at(mean.in[0]);
            for (std::size_t lane = 0; lane < lanes; ++lane) sums[lane] += terms[lane];
        }
    }
    const double window = tables_.window;
    for (const Instruction& mean : *bound.means) {
        double* sums = registers_.at(mean.out);
        for (std::size_t lane = 0; lane < lanes; ++lane) sums[lane] /= window;
    }
    runCalls(bound.after, groups_);
}

}  // namespace sodalab
