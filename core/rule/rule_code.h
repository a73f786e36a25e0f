#pragma once

#include <memory>
#include <vector>

#include "core/rule/rule_oracle.h"
#include "core/rule/rule_program.h"

namespace sodalab {

/// A rule's steps on single numbers as x86-64 machine code, which calls the game's own. It does the interpreter's
/// operations in the interpreter's order, so the two agree in every bit.
struct RuleCode {
    using Function = void (*)(double* memory);
    /// A run of a block's steps: all by the function, or with none, the first alone by the interpreter.
    struct Piece {
        Function function;
        const RuleStep* first;
    };

    std::vector<std::vector<Piece>> blocks;  // empty if the system allows no generated code
    std::shared_ptr<const void> pages;
};

RuleCode emitRule(const RuleProgram& program, const RuleOracle::Line& game);

}  // namespace sodalab
