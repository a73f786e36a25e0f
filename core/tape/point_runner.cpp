#include "core/tape/point_runner.h"

#include <algorithm>

#include "core/formula/op_math.h"

namespace sodalab {
namespace {

constexpr std::size_t longestBlock = 512;  // a typical tape's arrays then fit the first-level cache

/// Four running sums, in an order that no instruction set changes.
double sumOf(const double* values, std::size_t count) {
    std::array<double, laneGroup> sums{};
    std::size_t i = 0;
    for (; i + laneGroup <= count; i += laneGroup) {
        for (std::size_t k = 0; k < laneGroup; ++k) sums[k] += values[i + k];
    }
    double total = (sums[0] + sums[2]) + (sums[1] + sums[3]);
    for (; i < count; ++i) total += values[i];
    return total;
}

}  // namespace

PointRunner::PointRunner(const Tape& tape, const WindowTables& tables, InstructionSet set)
    : tape_(tape),
      tables_(tables),
      blockLanes_(std::min(static_cast<std::size_t>(tables.window), longestBlock)),
      registers_(tape, SlotKind::Series, blockLanes_, set),
      scalars_(registers_.scalars()),
      xStage_(bind(tape.xStage)) {
    for (const Tape::Pass& pass : tape.passes) passes_.push_back(bind(pass.stage));
}

PointRunner::BoundStage PointRunner::bind(const Stage& stage) {
    return {&stage, registers_.bind(stage.windowShared), registers_.bind(stage.windowAlone)};
}

void PointRunner::setRound(int t) {
    rowCount_ = static_cast<std::size_t>(std::min(t, tables_.window));
    firstRow_ = static_cast<std::size_t>(t) - rowCount_;
    for (const Tape::Load& load : tape_.tabled) {
        scalars_[load.slot] = (*tables_.means)[load.column][static_cast<std::size_t>(t - 1)];
    }
    if (rowCount_ <= blockLanes_) loadSeries(firstRow_, rowCount_);
    xStageValid_ = false;
}

void PointRunner::loadSeries(std::size_t firstRow, std::size_t count) {
    for (const Tape::Load& load : tape_.series) {
        double* lanes = registers_.at(load.slot);
        std::copy_n((*tables_.series)[load.column].data() + firstRow, count, lanes);
        // A vector function may take another path if any lane is odd, so the padding must not hold old values.
        std::fill(lanes + count, lanes + groupsFor(count) * laneGroup, lanes[count - 1]);
    }
}

void PointRunner::run(std::size_t pass, const Vec2& x, const Vec2& y) {
    if (!xStageValid_ || scalars_[Tape::xSlot] != x[0] || scalars_[Tape::xSlot + 1] != x[1]) {
        scalars_[Tape::xSlot] = x[0];
        scalars_[Tape::xSlot + 1] = x[1];
        runStage(xStage_);
        xStageValid_ = true;
    }
    scalars_[Tape::ySlot] = y[0];
    scalars_[Tape::ySlot + 1] = y[1];
    runStage(passes_[pass]);
}

void PointRunner::runStage(const BoundStage& bound) {
    runScalars(bound.stage->before);
    if (!bound.shared.empty()) runWindow(bound);
    runScalars(bound.stage->after);
}

void PointRunner::runScalars(const std::vector<Instruction>& instructions) {
    double* slots = scalars_;
    for (const auto& [op, out, in] : instructions) slots[out] = applyOp(op, slots[in[0]], slots[in[1]], slots[in[2]]);
}

void PointRunner::runWindow(const BoundStage& bound) {
    const std::vector<Instruction>& means = bound.stage->means;
    const bool oneBlock = rowCount_ <= blockLanes_;
    for (const Instruction& mean : means) scalars_[mean.out] = 0;
    for (std::size_t done = 0; done < rowCount_; done += blockLanes_) {
        const std::size_t count = std::min(blockLanes_, rowCount_ - done);
        if (!oneBlock) loadSeries(firstRow_ + done, count);
        runCalls(oneBlock ? bound.shared : bound.alone, groupsFor(count));
        for (const Instruction& mean : means) scalars_[mean.out] += sumOf(registers_.at(mean.in[0]), count);
    }
    for (const Instruction& mean : means) scalars_[mean.out] /= tables_.window;
}

}  // namespace sodalab
