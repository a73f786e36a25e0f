#pragma once

#include "core/formula/formula.h"
#include "core/rule/rule_inputs.h"
#include "core/rule/statements.h"

namespace sodalab {

/// The numbers that a learner gives its rule, and those that the rule gives back. Each is a cell, in this order.
enum class Cell : std::uint8_t {
    Round,
    Iteration,
    Count,
    EtaX,
    EtaY,
    StopX,
    StopY,
    Health,    // ‖x‖², or undefined if a slope is
    OutsideX,  // above 0 if x has left its set
    OutsideY,
    SlopeX,  // ∇F where the learner stands
    SlopeY,
    X,
    Y,
};

/// A line of a rule, as it was read.
struct RuleLine {
    Statement statement;
    std::vector<Syntax> formulas{};
    std::vector<NodeId> values{};  // of its names; a loop's is its last count
};

/// A rule as straight runs of values and the loops between them. What lasts is kept in cells, which are the graph's X
/// and Source leaves: the latter stay as they are through a round.
struct RuleGraph {
    struct Slot {
        ArrayShape shape;
        int depth = 0;         // of the loop that changes it
        std::size_t home = 0;  // the cell whose memory it uses: after a loop, a name gets a new cell in the old place
        bool isRead = false;
        bool isSteady = false;
    };
    struct Action {
        enum class Kind : std::uint8_t { Line, Store, Loop };

        Kind kind;
        int line = -1;
        std::vector<NodeId> values{};      // of a loop: its first and last count
        std::vector<std::size_t> cells{};  // that they are stored in, all at once; a loop's counter
        std::vector<Action> body{};
    };

    Formula formula;
    std::vector<Slot> cells;
    std::vector<std::size_t> state;  // the cells of x, y and the memory
    std::vector<RuleLine> lines;
    std::array<std::vector<Action>, 4>
        blocks;  // as in ruleTexts, and an empty one. All but the first end with the stop test
    std::array<NodeId, 2> standingSlopes{};  // the gradients that the last stop test has left in its cells
    std::array<NodeId, 2> aims{};            // where an iteration's steps led before their projections
    bool movesAtOnce = true;                 // y's step does not wait for x's
};

/// Throws RuleError.
RuleGraph graphOf(const RuleInputs& inputs);
/// Whether the language or the learner has a meaning for it, so that a method cannot give it one.
bool isTakenInRules(const std::string& name);
/// Why a loop cannot run from `first` to `last` inside loops of so many passes; "" if it can.
std::string faultOfLoop(double first, double last, double around);

}  // namespace sodalab
