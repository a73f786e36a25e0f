#include "core/tape/registers.h"

namespace sodalab {

Registers::Registers(const Tape& tape, SlotKind alsoWide, std::size_t lanes, InstructionSet set)
    : set_(set), values_(tape.initial) {
    std::size_t size = groupsFor(values_.size()) * laneGroup;
    for (const SlotKind kind : tape.kinds) {
        const bool wide = kind == SlotKind::Windowed || kind == alsoWide;
        offsets_.push_back(wide ? size : offsets_.size());
        if (wide) size += groupsFor(lanes) * laneGroup;
    }
    values_.resize(size);
}

std::vector<Call> Registers::bind(const std::vector<Instruction>& instructions) {
    std::vector<Call> calls;
    calls.reserve(instructions.size());
    for (const auto& [op, out, in] : instructions) {
        unsigned wide = 0;
        for (unsigned k = 0; k < static_cast<unsigned>(operandCount(op)); ++k) wide |= isWide(in.at(k)) ? 1U << k : 0;
        calls.push_back({kernelFor(set_, op, wide), at(out), {at(in[0]), at(in[1]), at(in[2])}});
    }
    return calls;
}

}  // namespace sodalab
