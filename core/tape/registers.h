#pragma once

#include <vector>

#include "core/tape/kernels.h"
#include "core/tape/tape.h"

namespace sodalab {

/// An instruction with its kernel chosen and its operands found.
struct Call {
    Kernel kernel;
    double* out;
    std::array<const double*, 3> in;
};

constexpr std::size_t groupsFor(std::size_t lanes) {
    return (lanes + laneGroup - 1) / laneGroup;
}

inline void runCalls(const std::vector<Call>& calls, std::size_t groups) {
    for (const Call& call : calls) call.kernel(call.out, call.in[0], call.in[1], call.in[2], groups);
}

/// Where each slot lies in a running tape's memory, in doubles. Windowed slots and those of `alsoWide` are arrays; the
/// rest are single numbers, and lie at their own index.
struct MemoryLayout {
    MemoryLayout(const Tape& tape, SlotKind alsoWide, std::size_t lanes);

    bool isWide(Slot slot) const { return offsets[slot] != slot; }
    /// The instruction's shape, as kernelFor takes it.
    unsigned wideOperands(const Instruction& instruction) const;

    std::vector<std::size_t> offsets;
    std::size_t mask = 0;  // one more array, with all bits set in the lanes that count towards a mean
    std::size_t size = 0;
};

/// The memory of a running tape.
class Registers {
public:
    Registers(const Tape& tape, SlotKind alsoWide, std::size_t lanes, InstructionSet set);
    Registers(const Registers&) = delete;
    Registers& operator=(const Registers&) = delete;

    const MemoryLayout& layout() const { return layout_; }
    double* at(Slot slot) const { return start_ + layout_.offsets[slot]; }
    double* start() const { return start_; }

    std::vector<Call> bind(const std::vector<Instruction>& instructions) const;

private:
    InstructionSet set_;
    MemoryLayout layout_;
    std::vector<double> storage_;
    double* start_;  // aligned for vector loads
};

}  // namespace sodalab
