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

inline std::size_t groupsFor(std::size_t lanes) {
    return (lanes + laneGroup - 1) / laneGroup;
}

inline void runCalls(const std::vector<Call>& calls, std::size_t groups) {
    for (const Call& call : calls) call.kernel(call.out, call.in[0], call.in[1], call.in[2], groups);
}

/// The memory of a running tape. Windowed slots and those of `alsoWide` are arrays; the rest are single numbers.
class Registers {
public:
    Registers(const Tape& tape, SlotKind alsoWide, std::size_t lanes, InstructionSet set);
    Registers(const Registers&) = delete;
    Registers& operator=(const Registers&) = delete;

    bool isWide(Slot slot) const { return offsets_[slot] != slot; }
    double* at(Slot slot) { return values_.data() + offsets_[slot]; }
    const double* at(Slot slot) const { return values_.data() + offsets_[slot]; }
    /// The single numbers, by slot.
    double* scalars() { return values_.data(); }

    std::vector<Call> bind(const std::vector<Instruction>& instructions);

private:
    InstructionSet set_;
    std::vector<std::size_t> offsets_;
    std::vector<double> values_;
};

}  // namespace sodalab
