#pragma once

#include "core/tape/tape.h"

namespace sodalab {

/// A stretch of generated code.
struct Segment {
    enum class Kind : std::uint8_t {
        Scalars,  // single numbers
        Loop,     // one loop over the window, whose values stay in registers
        Kernels,  // functions such as tanh, each called on a whole array
    };

    Kind kind;
    std::vector<Instruction> instructions;
    std::vector<Instruction> means{};  // that a loop adds up
};

constexpr std::size_t mostMeansInLoop = 4;  // each sum holds a register

/// Whether generated code does the operation itself, instead of calling a function.
bool isInline(Op op);

/// A stage as few loops as its function calls allow. Each operation runs in the last loop that can take it, so that
/// little has to pass through memory.
std::vector<Segment> schedule(const Stage& stage);

}  // namespace sodalab
