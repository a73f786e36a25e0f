#pragma once

#include <functional>
#include "core/tape/schedule.h"

namespace sodalab {

/// Decides which processor register holds which slot while one function is generated. When all are taken, the value
/// that is needed last gives way (Belady's rule).
class RegisterFile {
public:
    static constexpr int size = 10;

    /// Generates a move between a register and a slot's place in memory.
    using Move = std::function<void(int index, Slot slot)>;

    /// `kept`: the slots that must be in memory when the function returns.
    RegisterFile(std::size_t slots, const std::vector<Segment>& segments, const std::vector<Slot>& kept, Move load,
                 Move store);

    /// The registers of the next instruction's operands, loaded where they had none. Instructions come in order.
    std::array<int, 3> read(const Instruction& instruction);
    /// Counts the next instruction's operands as read, from memory.
    void skip(const Instruction& instruction);
    /// A register for a result. It may be that of an operand.
    int write(Slot slot);
    /// The slot's value has arrived in this register.
    void receive(int index, Slot slot);
    /// Where the slot is held, or −1.
    int find(Slot slot) const;
    /// Stores all that is still needed and forgets every register, as a call or a loop's end demands.
    void flush();

private:
    struct Held {
        Slot slot = 0;
        bool taken = false;
        bool inMemory = false;
    };

    std::size_t nextUse(const Held& held) const;
    int take(unsigned spared);
    void release(int index);

    std::vector<std::vector<std::size_t>> uses_;  // by slot, the nearest last
    std::array<Held, size> held_{};
    Move load_;
    Move store_;
};

}  // namespace sodalab
