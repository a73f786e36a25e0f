#include "core/tape/point_runner.h"

#include <bit>
#include "core/formula/op_math.h"

namespace sodalab {
namespace {

/// The whole window, rounded up so that nearby sizes share their code, unless one pass over it would take too long to
/// wait for before a job is cancelled.
std::size_t blockLanesFor(const Tape& tape, int window) {
    constexpr std::size_t mostValues = 1U << 19U;
    const auto arrays = static_cast<std::size_t>(std::ranges::count(tape.kinds, SlotKind::Windowed));
    if (arrays == 0) return 0;
    const std::size_t longest = std::bit_floor(std::max(laneGroup, mostValues / (arrays + tape.series.size())));
    return std::clamp(std::bit_ceil(static_cast<std::size_t>(window)), laneGroup, longest);
}

/// Four running sums, in an order that no instruction set changes.
double sumOf(const double* values, std::size_t count) {
    std::array<double, laneGroup> sums{};
    std::size_t i = 0;
    for (; i + laneGroup <= count; i += laneGroup) {
        for (std::size_t k = 0; k < laneGroup; ++k) sums[k] += values[i + k];
    }
    for (; i < count; ++i) sums[i % laneGroup] += values[i];
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

}  // namespace

PointRunner::PointRunner(const Tape& tape, const WindowTables& tables, InstructionSet set)
    : tape_(tape),
      tables_(tables),
      blockLanes_(blockLanesFor(tape, tables.window)),
      registers_(tape, SlotKind::Series, blockLanes_, set),
      memory_(registers_.start()),
      window_(tables.window) {
    const bool oneBlock = blockLanes_ == 0 || static_cast<std::size_t>(tables.window) <= blockLanes_;
    if (set == InstructionSet::Native && oneBlock) native_ = NativeCode::of(tape, registers_.layout(), blockLanes_);
    if (native_) {
        nativePasses_ = native_->passes.data();
        return;
    }
    xStage_ = bind(tape.xStage);
    for (const Tape::Pass& pass : tape.passes) passes_.push_back(bind(pass.stage));
}

PointRunner::BoundStage PointRunner::bind(const Stage& stage) const {
    return {&stage, registers_.bind(stage.windowShared), registers_.bind(stage.windowAlone)};
}

void PointRunner::setRound(int t) {
    rowCount_ = static_cast<std::size_t>(std::min(t, tables_.window));
    firstRow_ = static_cast<std::size_t>(t) - rowCount_;
    groups_ = groupsFor(rowCount_);
    for (const Tape::Load& load : tape_.tabled) {
        memory_[load.slot] = (*tables_.means)[load.column][static_cast<std::size_t>(t - 1)];
    }
    x1_ = undefined;
    if (rowCount_ > blockLanes_) return;
    loadSeries(firstRow_, rowCount_);
    if (std::exchange(maskedRows_, rowCount_) == rowCount_) return;
    double* mask = memory_ + registers_.layout().mask;
    std::fill_n(mask, rowCount_, std::bit_cast<double>(~std::uint64_t{0}));
    std::fill_n(mask + rowCount_, laneGroup, 0.0);
}

void PointRunner::loadSeries(std::size_t firstRow, std::size_t count) {
    for (const Tape::Load& load : tape_.series) {
        double* lanes = registers_.at(load.slot);
        std::copy_n((*tables_.series)[load.column].data() + firstRow, count, lanes);
        // A vector function may take another path if any lane is odd, so the padding must not hold old values.
        std::fill(lanes + count, lanes + groupsFor(count) * laneGroup, lanes[count - 1]);
    }
}

PointRunner::Pair PointRunner::interpret(std::size_t pass, bool sameX, double y1, double y2) {
    if (!sameX) {
        memory_[Tape::xSlot] = x1_;
        memory_[Tape::xSlot + 1] = x2_;
        runStage(xStage_);
    }
    memory_[Tape::ySlot] = y1;
    memory_[Tape::ySlot + 1] = y2;
    runStage(passes_[pass]);
    return {output(pass, 0), output(pass, tape_.passes[pass].outputs.size() > 1 ? 1 : 0)};
}

void PointRunner::runStage(const BoundStage& bound) {
    runScalars(bound.stage->before);
    if (!bound.shared.empty() || !bound.stage->means.empty()) runWindow(bound);
    runScalars(bound.stage->after);
}

void PointRunner::runScalars(const std::vector<Instruction>& instructions) {
    double* slots = memory_;
    for (const auto& [op, out, in] : instructions) slots[out] = applyOp(op, slots[in[0]], slots[in[1]], slots[in[2]]);
}

void PointRunner::runWindow(const BoundStage& bound) {
    const std::vector<Instruction>& means = bound.stage->means;
    const bool oneBlock = rowCount_ <= blockLanes_;
    for (const Instruction& mean : means) memory_[mean.out] = 0;
    for (std::size_t done = 0; done < rowCount_; done += blockLanes_) {
        const std::size_t count = std::min(blockLanes_, rowCount_ - done);
        if (!oneBlock) {
            throwIfCancelled(tables_.stop);
            loadSeries(firstRow_ + done, count);
        }
        runCalls(oneBlock ? bound.shared : bound.alone, groupsFor(count));
        for (const Instruction& mean : means) memory_[mean.out] += sumOf(registers_.at(mean.in[0]), count);
    }
    for (const Instruction& mean : means) memory_[mean.out] /= window_;
}

}  // namespace sodalab
