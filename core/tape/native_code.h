#pragma once

#include "core/support/vec2.h"
#include "core/tape/registers.h"

namespace sodalab {

/// A tape's passes as x86-64 machine code, which works on a PointRunner's memory. It does the interpreter's operations
/// in the interpreter's order, so the two agree in every bit.
class NativeCode {
public:
    /// Two numbers that come back in registers.
    struct Pair {
        double first;
        double second;
    };
    /// Leaves all the pass's outputs in `memory`, and also returns the first two.
    using Function = Pair (*)(double* memory, std::size_t groups, double x1, double x2, double y1, double y2,
                              double window);
    struct Pass {
        Function atNewX;   // runs the x stage first
        Function atSameX;  // takes the x stage's values from memory
    };

    /// Made once for each tape and number of lanes. Null if the tape is too long, the processor is of another kind, or
    /// the system allows no generated code.
    static std::shared_ptr<const NativeCode> of(const Tape& tape, const MemoryLayout& layout, std::size_t lanes);

    std::vector<Pass> passes;
    std::shared_ptr<const void> pages;  // that hold the code
};

}  // namespace sodalab
