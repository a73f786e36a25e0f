#pragma once

#include "core/rule/rule_graph.h"
#include "core/rule/rule_lowering.h"
#include "core/tape/array_program.h"

namespace sodalab {

/// A stretch of a running rule's memory. An empty one stands for none.
struct Place {
    std::size_t offset = 0;
    std::size_t size = 0;

    bool operator==(const Place&) const = default;
};

struct RuleStep {
    enum class Kind : std::uint8_t { Compute, Copy, Question, Loop };

    Kind kind;
    int line = -1;  // among the program's lines; −1 for the stop test
    Place out{};    // of a gradient: that in x, and `second` is that in y
    std::array<Place, 3> in{};
    Place second{};
    Ask ask = Ask::GradientX;
    std::optional<ArrayProgram::Step> computation{};
    std::size_t body = 0;  // of a loop: its block
};

struct RuleBlock {
    std::vector<RuleStep> steps;
    int callsOfWindow = 0;  // each costs min(t, w) gradient calls
};

/// A rule with its sizes and parameters settled, as steps over one memory. Immutable, so threads share it.
struct RuleProgram {
    static constexpr std::size_t start = 0;  // the first four blocks; the others are loops' bodies
    static constexpr std::size_t opening = 1;
    static constexpr std::size_t iteration = 2;
    static constexpr std::size_t test = 3;  // the stop test alone, which also readies a state that was set from outside

    Place operator[](Cell cell) const { return cells[static_cast<std::size_t>(cell)]; }

    std::string name;
    std::vector<RuleBlock> blocks;
    std::vector<Place> cells;
    std::vector<Place> state;   // x, y, and the memory
    std::vector<Place> steady;  // the memory that the rule only reads
    std::size_t memorySize = 0;
    std::vector<std::pair<Place, std::vector<double>>> constants;
    std::vector<RuleLine> lines;
    bool countsIterations = false;  // it reads k or count
    bool movesAtOnce = true;

    // Only if it is traced.
    std::vector<std::vector<Place>> shown;  // for each line, its values when it last ran
    std::array<Place, 2> aims{};
};

/// A traced program computes the same, and keeps what a picture of it needs. Throws RuleError.
std::shared_ptr<const RuleProgram> compileRule(const RuleInputs& inputs, bool traced = false);

}  // namespace sodalab
