#include "core/rule/rule_lowering.h"

#include <fmt/core.h>
#include <cmath>

#include "core/formula/algebra.h"
#include "core/formula/parser.h"
#include "core/support/vec2.h"

namespace sodalab {
namespace {

const Scope& noScope() {
    static const Scope scope;
    return scope;
}

/// A rule reads the same in any dimensions, so none of its names is set in bold.
void unmarkArrays(Syntax& syntax) {
    syntax.isArray = false;
    std::ranges::for_each(syntax.operands, unmarkArrays);
}

Ask blockOf(Ask first, bool rowsInX, bool columnsInX) {
    return static_cast<Ask>(static_cast<int>(first) + (rowsInX ? 0 : 2) + (columnsInX ? 0 : 1));
}

}  // namespace

RuleLowering::RuleLowering(Formula& formula, const RuleInputs* inputs, Lookup lookup)
    : Lowering(noScope(), formula),
      identity((formula.graph.constant(0), formula.graph.leaf(Op::Direction, 0))),  // node 0 is an absent operand
      g_(formula.graph),
      inputs_(inputs),
      lookup_(std::move(lookup)) {}

Operand RuleLowering::read(const std::string& text, const Vocabulary& vocabulary, Syntax& syntax) {
    const FormulaText formula{text, ""};
    syntax = parseFormula(formula, resolvedTokens(formula, vocabulary), vocabulary);
    const Operand value = lower(syntax, formula);
    unmarkArrays(syntax);
    return value;
}

NodeId RuleLowering::ask(Ask what, ArrayShape shape, NodeId a, NodeId b, NodeId c) {
    return g_.external(static_cast<std::size_t>(what), shape, {a, b, c});
}

NodeId RuleLowering::projected(bool ofX, NodeId point) {
    if (!(ofX ? inputs_->x : inputs_->y).confines) return point;
    return ask(ofX ? Ask::ProjectX : Ask::ProjectY, shapeOfPlayer(ofX), point);
}

bool RuleLowering::isMultipleOfIdentity(NodeId id) const {
    if (!g_.isNumber(id) || !g_.dependsOn(id, depends::onDirection)) return false;
    std::vector<bool> is(g_.size());
    for (const NodeId each : g_.reachableFrom(id)) {
        const Op op = g_[each].op;
        const auto [a, b, unused] = g_[each].operands;
        is[each] = each == identity || ((op == Op::Negate || op == Op::Divide || op == Op::Square) && is[a]) ||
                   (op == Op::Multiply && (is[a] || is[b])) ||
                   ((op == Op::Add || op == Op::Subtract) && is[a] && is[b]);
    }
    return is[id];
}

NodeId RuleLowering::widened(NodeId number, ArrayShape shape) {
    if (!shape.isMatrix() || shape.rows != shape.columns || !isMultipleOfIdentity(number))
        return g_.spread(number, shape);
    const auto [known, isNew] = identities_.try_emplace(shape.rows);
    if (isNew) {
        std::vector<double> entries(shape.size());
        for (std::size_t k = 0; k < entries.size(); k += shape.rows + 1) entries[k] = 1;
        known->second = g_.array({shape, std::move(entries)});
    }
    return g_.make(Op::Multiply, number, known->second);
}

/// Adam's 1 − β^count is 1 to the last digit once the power is below 2⁻⁶⁰. β^∞ is then the same, and far quicker.
NodeId RuleLowering::fadedEarly(NodeId power) {
    const auto [base, exponent, unused] = g_[power].operands;
    if (g_[power].op != Op::Power || !g_.isConstant(base) || g_[base].value <= 0 || g_[base].value >= 1) return power;
    const NodeId isLate = g_.make(Op::Less, g_.constant(-60 / std::log2(g_[base].value)), exponent);
    return g_.make(Op::Power, base, g_.make(Op::If, isLate, g_.constant(infinity), exponent));
}

Operand RuleLowering::link(const std::string& symbol, const Operand& left, const Operand& right) {
    if (symbol == "-" && g_.equals(left.id, 1) && g_.isNumber(right.id))
        return Lowering::link(symbol, left, {fadedEarly(right.id), right.span});
    if (symbol == "+" || symbol == "-") {
        const auto beside = [&](Operand own, const Operand& other) {
            const ArrayShape shape = shapeOf(other);
            if (!shape.isMatrix() || !isMultipleOfIdentity(own.id)) return own;
            if (shape.rows != shape.columns)
                throw FormulaError(left.span.through(right.span),
                                   fmt::format("I is square, and this is {}; make the sizes agree", shapeText(shape)));
            own.id = widened(own.id, shape);
            return own;
        };
        return Lowering::link(symbol, beside(left, right), beside(right, left));
    }
    const bool twoVectors = shapeOf(left) == shapeOf(right) && !shapeOf(left).isMatrix();
    if (symbol == "*" && twoVectors) return Lowering::link(".*", left, right);
    Operand result = Lowering::link(symbol, left, right);
    if (symbol == "*" || symbol == "@") result.id = withoutWholeHessian(result.id);
    return result;
}

/// A block times a vector needs one pass through the game, and the block itself one for each column.
NodeId RuleLowering::withoutWholeHessian(NodeId product) {
    const auto replaced = [&](NodeId id) {
        const Node node = g_[id];
        if (node.op != Op::Apply && node.op != Op::ApplyTransposed && node.op != Op::Dot) return id;
        for (std::size_t k = 0; k < (node.op == Op::Dot ? 2U : 1U); ++k) {
            const Node block = g_[node.operands[k]];
            if (block.op != Op::External || askOf(block) < Ask::Hessian || askOf(block) >= Ask::HessianTimes) continue;
            const int number = static_cast<int>(askOf(block)) - static_cast<int>(Ask::Hessian);
            bool rowsInX = number < 2;
            bool columnsInX = number % 2 == 0;
            if (node.op == Op::Dot ? shapeOfPlayer(rowsInX).rows > 1 : node.op == Op::ApplyTransposed)
                std::swap(rowsInX, columnsInX);
            return ask(blockOf(Ask::HessianTimes, rowsInX, columnsInX), node.shape, block.operands[0],
                       block.operands[1], node.operands[1 - k]);
        }
        return id;
    };
    const Node node = g_[product];
    if (node.op == Op::Negate) return g_.make(Op::Negate, replaced(node.operands[0]));
    if (node.op != Op::Multiply) return replaced(product);
    const NodeId first = replaced(node.operands[0]);
    return g_.make(Op::Multiply, first, replaced(node.operands[1]));
}

NodeId RuleLowering::point(const Syntax& call, const Operand& given, bool ofX) {
    if (!ofX && inputs_->y.size == 0) return g_.constant(0);
    const ArrayShape shape = shapeOfPlayer(ofX);
    if (g_.isNumber(given.id) || shapeOf(given) == shape) return g_.spread(given.id, shape);
    throw FormulaError(given.span,
                       fmt::format("{} takes a point of {} here, which is {}, and this is {}; make the shapes agree",
                                   call.name, ofX ? 'x' : 'y', shapeText(shape), shapeText(shapeOf(given))));
}

Operand RuleLowering::gradient(const Syntax& call, std::span<const Operand> arguments) {
    const bool inX = call.name.back() == 'x';
    const NodeId x = point(call, arguments[0], true);
    const NodeId y = point(call, arguments[1], false);
    const bool ofOne = arguments.size() > 2;
    if (ofOne && !g_.isNumber(arguments[2].id))
        throw FormulaError(arguments[2].span, "the third argument is the number of a round, such as t - 1");
    if (!inX && inputs_->y.size == 0) return {y};
    const NodeId round = ofOne ? arguments[2].id : 0;
    const ArrayShape shape = shapeOfPlayer(inX);
    const Ask what = ofOne ? (inX ? Ask::OneGradientX : Ask::OneGradientY) : (inX ? Ask::GradientX : Ask::GradientY);
    const NodeId exact = ask(what, shape, x, y, round);
    if (!inputs_->isNoisy) return {exact};
    const NodeId noise = ask(ofOne ? Ask::OneNoise : Ask::Noise, {inputs_->x.size + inputs_->y.size, 1}, x, y, round);
    return {g_.make(Op::Add, exact, sliceOf(g_, noise, inX ? 0 : inputs_->x.size, shape))};
}

Operand RuleLowering::hessian(const Syntax& call, std::span<const Operand> arguments) {
    if (!inputs_->hasHessians)
        throw FormulaError(call.span,
                           "a network gives gradients and no Hessian; choose a method that needs only those");
    const bool rowsInX = call.name[5] == 'x';
    const bool columnsInX = call.name[6] == 'x';
    const NodeId x = point(call, arguments[0], true);
    const NodeId y = point(call, arguments[1], false);
    const ArrayShape whole{shapeOfPlayer(rowsInX).rows, shapeOfPlayer(columnsInX).rows};
    const bool isRow = whole.rows == 1 && whole.columns > 1;
    const ArrayShape shape = isRow ? whole.flipped() : whole;
    if (inputs_->y.size == 0 && !(rowsInX && columnsInX)) return {g_.spread(y, shape), {}, isRow};
    return {ask(blockOf(Ask::Hessian, rowsInX, columnsInX), shape, x, y), {}, isRow};
}

Operand RuleLowering::solve(const Operand& matrix, const Operand& right) {
    const ArrayShape sides = shapeOf(matrix);
    if (!sides.isNumber() && (sides.rows != sides.columns || sides.rows != shapeOf(right).rows))
        throw FormulaError(
            matrix.span.through(right.span),
            fmt::format("solve takes a square matrix and a vector of its size, and here it has {} and {}; "
                        "make the sizes agree",
                        shapeText(sides), shapeText(shapeOf(right))));
    return {ask(Ask::Solve, g_.shapeOf(right.id), matrix.id, right.id), {}, right.isRow};
}

Operand RuleLowering::lowerCall(Syntax& call) {
    const Function::Kind kind = findFunction(call.name)->kind;
    if (kind >= Function::Kind::Lag)
        throw FormulaError(
            call.span, "a method has no data and no draws of its own; for noisy gradients, give the learner a sigma");
    if (kind != Function::Kind::OfRule || inputs_ == nullptr) return Lowering::lowerCall(call);
    std::vector<Operand> arguments;
    arguments.reserve(call.operands.size());
    for (Syntax& operand : call.operands) arguments.push_back(lower(operand));
    if (call.name == "solve") return solve(arguments[0], arguments[1]);
    if (call.name.starts_with("grad_")) return gradient(call, arguments);
    if (call.name.starts_with("hess_")) return hessian(call, arguments);
    const bool ofX = call.name.back() == 'x';
    return {projected(ofX, point(call, arguments[0], ofX))};
}

}  // namespace sodalab
