#include "core/tape/registers.h"

#include <algorithm>

namespace sodalab {

MemoryLayout::MemoryLayout(const Tape& tape, SlotKind alsoWide, std::size_t lanes)
    : size(groupsFor(tape.kinds.size()) * laneGroup) {
    // The spare lanes keep the arrays off a stride that is a power of two, which would crowd them in the cache.
    const std::size_t stride = (groupsFor(lanes) + 2) * laneGroup;
    offsets.reserve(tape.kinds.size());
    for (const SlotKind kind : tape.kinds) {
        const bool wide = kind == SlotKind::Windowed || kind == alsoWide;
        offsets.push_back(wide ? size : offsets.size());
        if (wide) size += stride;
    }
    mask = size;
    size += stride;
}

unsigned MemoryLayout::wideOperands(const Instruction& instruction) const {
    unsigned wide = 0;
    for (std::size_t k = 0; k < instruction.inputs().size(); ++k) wide |= isWide(instruction.in.at(k)) ? 1U << k : 0;
    return wide;
}

Registers::Registers(const Tape& tape, SlotKind alsoWide, std::size_t lanes, InstructionSet set)
    : set_(set), layout_(tape, alsoWide, lanes), storage_(layout_.size + laneGroup) {
    void* first = storage_.data();
    std::size_t room = storage_.size() * sizeof(double);
    start_ = static_cast<double*>(std::align(laneGroup * sizeof(double), layout_.size * sizeof(double), first, room));
    std::ranges::copy(tape.initial, start_);
}

std::vector<Call> Registers::bind(const std::vector<Instruction>& instructions) const {
    std::vector<Call> calls;
    calls.reserve(instructions.size());
    for (const Instruction& instruction : instructions) {
        const auto& [op, out, in] = instruction;
        calls.push_back(
            {kernelFor(set_, op, layout_.wideOperands(instruction)), at(out), {at(in[0]), at(in[1]), at(in[2])}});
    }
    return calls;
}

}  // namespace sodalab
