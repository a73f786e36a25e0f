#pragma once

#include <functional>

#include "core/formula/lowering.h"
#include "core/formula/vocabulary.h"
#include "core/rule/rule_inputs.h"

namespace sodalab {

/// What an Op::External node asks for. A gradient and a Hessian have the point as their first two operands.
enum class Ask : std::uint8_t {
    GradientX,
    GradientY,
    OneGradientX,  // of f_i, with i as the third operand
    OneGradientY,
    Noise,  // in a gradient at these operands, for x and then y
    OneNoise,
    ProjectX,
    ProjectY,
    Solve,
    Hessian,                     // four blocks: xx, xy, yx, yy
    HessianTimes = Hessian + 4,  // the same, times the third operand
};

inline Ask askOf(const Node& node) {
    return static_cast<Ask>(node.index());
}

/// The formulas of a rule or a schedule → nodes.
class RuleLowering final : public Lowering {
public:
    using Lookup = std::function<Operand(const Syntax&)>;

    /// Without `inputs` it is a schedule, which can ask nothing of the game.
    RuleLowering(Formula& formula, const RuleInputs* inputs, Lookup lookup);

    /// Throws FormulaError.
    Operand read(const std::string& text, const Vocabulary& vocabulary, Syntax& syntax);
    NodeId ask(Ask what, ArrayShape shape, NodeId a, NodeId b = 0, NodeId c = 0);
    NodeId projected(bool ofX, NodeId point);
    /// A number in each entry of the shape, or if it is a multiple of I, on the diagonal.
    NodeId widened(NodeId number, ArrayShape shape);
    ArrayShape shapeOfPlayer(bool ofX) const { return {std::max(1, (ofX ? inputs_->x : inputs_->y).size), 1}; }

    /// I. It is the number 1 until it meets a matrix.
    const NodeId identity;

private:
    Operand lowerName(const Syntax& syntax) override { return lookup_(syntax); }
    Operand lowerCall(Syntax& call) override;
    Operand link(const std::string& symbol, const Operand& left, const Operand& right) override;

    bool isMultipleOfIdentity(NodeId id) const;
    NodeId point(const Syntax& call, const Operand& given, bool ofX);
    Operand gradient(const Syntax& call, std::span<const Operand> arguments);
    Operand hessian(const Syntax& call, std::span<const Operand> arguments);
    Operand solve(const Operand& matrix, const Operand& right);
    NodeId withoutWholeHessian(NodeId product);
    NodeId fadedEarly(NodeId power);

    Graph& g_;
    const RuleInputs* inputs_;
    Lookup lookup_;
    std::map<int, NodeId> identities_;  // by their sides
};

}  // namespace sodalab
