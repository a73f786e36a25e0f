#include "core/tape/register_file.h"

#include <algorithm>

namespace sodalab {
namespace {

constexpr std::size_t never = ~std::size_t{0};

}  // namespace

RegisterFile::RegisterFile(std::size_t slots, const std::vector<Segment>& segments, const std::vector<Slot>& kept,
                           Move load, Move store)
    : uses_(slots), load_(std::move(load)), store_(std::move(store)) {
    std::size_t position = 0;
    for (const Segment& segment : segments) {
        for (const auto* list : {&segment.instructions, &segment.means}) {
            for (const Instruction& instruction : *list) {
                for (const Slot input : instruction.inputs()) uses_[input].push_back(position);
                ++position;
            }
        }
    }
    for (const Slot slot : kept) uses_[slot].push_back(position);
    for (std::vector<std::size_t>& uses : uses_) std::ranges::reverse(uses);
}

std::size_t RegisterFile::nextUse(const Held& held) const {
    return held.taken && !uses_[held.slot].empty() ? uses_[held.slot].back() : never;
}

int RegisterFile::find(Slot slot) const {
    for (int index = 0; index < size; ++index) {
        if (held_[index].taken && held_[index].slot == slot) return index;
    }
    return -1;
}

void RegisterFile::release(int index) {
    Held& held = held_[index];
    if (!held.inMemory && nextUse(held) != never) store_(index, held.slot);
    held.taken = false;
}

int RegisterFile::take(unsigned spared) {
    int chosen = -1;
    for (int index = 0; index < size; ++index) {
        const bool free = (spared >> static_cast<unsigned>(index) & 1U) == 0;
        if (free && (chosen < 0 || nextUse(held_[index]) > nextUse(held_[chosen]))) chosen = index;
    }
    release(chosen);
    return chosen;
}

std::array<int, 3> RegisterFile::read(const Instruction& instruction) {
    std::array<int, 3> indices{};
    unsigned spared = 0;
    for (std::size_t k = 0; k < instruction.inputs().size(); ++k) {
        const Slot slot = instruction.in.at(k);
        int index = find(slot);
        if (index < 0) {
            index = take(spared);
            load_(index, slot);
            held_[index] = {slot, true, true};
        }
        spared |= 1U << static_cast<unsigned>(index);
        indices.at(k) = index;
    }
    skip(instruction);
    return indices;
}

void RegisterFile::skip(const Instruction& instruction) {
    for (const Slot input : instruction.inputs()) uses_[input].pop_back();
}

int RegisterFile::write(Slot slot) {
    const int index = take(0);
    receive(index, slot);
    return index;
}

void RegisterFile::receive(int index, Slot slot) {
    held_[index] = {slot, true, false};
}

void RegisterFile::flush() {
    for (int index = 0; index < size; ++index) release(index);
}

}  // namespace sodalab
