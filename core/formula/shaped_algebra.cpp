#include "core/formula/shaped_algebra.h"

#include <fmt/core.h>
#include <cmath>

#include "core/formula/algebra.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

[[noreturn]] void refuseBareProduct(const Operand& left, const Operand& right, const FormulaText& formula) {
    const std::u32string text = toCodePoints(formula.text);
    const auto between = [&](int column, int end) { return toUtf8(text.substr(column - 1, end - column)); };
    const bool apart = left.span.end() <= right.span.column;
    const std::string a = apart ? abridged(between(left.span.column, left.span.end()), 24) : "a";
    const std::string b = apart ? abridged(between(right.span.column, right.span.end()), 24) : "b";
    std::vector<Interpretation> readings;
    for (const char* sign : {" @ ", " .* "}) {
        if (!apart) break;
        readings.push_back({fmt::format("{}{}{}", a, sign, b),
                            {formula.key + "=" + between(1, left.span.end()) + sign +
                             between(right.span.column, static_cast<int>(text.size()) + 1)}});
    }
    throw FormulaError(left.span.through(right.span),
                       fmt::format("a product of two vectors can be read two ways; write {0} @ {1} for the inner "
                                   "product, or {0} .* {1} to go entry by entry",
                                   a, b),
                       std::move(readings));
}

}  // namespace

ArrayShape checkedShape(std::int64_t rows, std::int64_t columns, Span span) {
    const std::string excess = excessOf(static_cast<double>(rows), static_cast<double>(columns));
    if (!excess.empty()) throw FormulaError(span, excess);
    return {static_cast<int>(rows), static_cast<int>(columns)};
}

ArrayShape ShapedAlgebra::shapeOf(const Operand& value) const {
    return value.isRow ? g_.shapeOf(value.id).flipped() : g_.shapeOf(value.id);
}

Operand ShapedAlgebra::entrywise(std::string_view sign, std::span<const Operand> operands) const {
    Operand result = operands.front();
    for (const Operand& next : operands.subspan(1)) {
        const ArrayShape have = shapeOf(result);
        const ArrayShape other = shapeOf(next);
        if (!have.isNumber() && !other.isNumber() && have != other) {
            throw FormulaError(result.span.through(next.span),
                               fmt::format("'{}' goes entry by entry, and here it has {} and {}; {}", sign,
                                           shapeText(have), shapeText(other),
                                           have.flipped() == other ? "transpose one with '" : "give both one shape"));
        }
        if (have.isNumber()) result = {next.id, result.span, next.isRow, next.isLoose};
    }
    result.span = operands.front().span.through(operands.back().span);
    return result;
}

Operand ShapedAlgebra::product(const Operand& left, const Operand& right, bool isAtSign, const FormulaText& text) {
    const Span span = left.span.through(right.span);
    ArrayShape a = shapeOf(left);
    ArrayShape b = shapeOf(right);
    if (a.isNumber() || b.isNumber()) {
        Operand result = entrywise("*", std::array{left, right});
        result.id = g_.make(Op::Multiply, left.id, right.id);
        return result;
    }
    const bool alike = isVector(left) && isVector(right) && left.isRow == right.isRow;
    if (alike && !isAtSign && a == b) refuseBareProduct(left, right, text);
    const bool turnsLeft = isVector(left) && !left.isRow && (alike || b.isMatrix());
    if (turnsLeft) a = a.flipped();
    if (alike && right.isRow) b = b.flipped();
    if (a.columns != b.rows) {
        throw FormulaError(span, fmt::format("{} cannot be multiplied with {}, since {} and {} differ; {}",
                                             shapeText(shapeOf(left)), shapeText(shapeOf(right)), a.columns, b.rows,
                                             a.rows == b.rows || a.columns == b.columns ? "transpose one with '"
                                                                                        : "make the sizes agree"));
    }
    checkedShape(a.rows, b.columns, span);
    if (a.isMatrix()) return {timesMatrix(g_, left.id, right.id), span};
    if (b.isMatrix())
        return {timesMatrix(g_, transposed(g_, right.id), left.id), span, true, turnsLeft || left.isLoose};
    return {a.rows == 1 ? dotOf(g_, left.id, right.id) : outerOf(g_, left.id, right.id), span};
}

Operand ShapedAlgebra::transpose(Operand value) {
    if (shapeOf(value).isMatrix()) value.id = transposed(g_, value.id);
    value.isRow = isVector(value) && !value.isRow;
    return value;
}

Operand ShapedAlgebra::list(std::span<const Operand> items, Span span) {
    const ArrayShape first = g_.shapeOf(items.front().id);
    std::vector<NodeId> parts;
    Array constants{checkedShape(std::ssize(items), first.rows, span), {}};
    for (const Operand& item : items) {
        const ArrayShape shape = g_.shapeOf(item.id);
        if (shape.isMatrix())
            throw FormulaError(item.span,
                               "a list holds numbers or rows, and this is " + shapeText(shape) + "; give its rows");
        if (shape != first) {
            throw FormulaError(item.span,
                               fmt::format("the matrix is ragged: its first row is {}, and row {} is {}; make "
                                           "them equally long",
                                           shapeText(first), parts.size() + 1, shapeText(shape)));
        }
        parts.push_back(item.id);
        if (g_.isConstant(item.id)) constants.entries.push_back(g_[item.id].value);
        if (g_[item.id].op == Op::Array)
            std::ranges::copy(g_.entriesOf(item.id), std::back_inserter(constants.entries));
    }
    if (items.size() == 1) return {parts[0], span, !first.isNumber()};
    const bool isFixed = constants.entries.size() == constants.shape.size();
    return {isFixed ? g_.array(std::move(constants)) : joined(g_, parts, constants.shape), span};
}

Operand ShapedAlgebra::index(const Operand& array, const Operand& position) {
    const ArrayShape shape = g_.shapeOf(array.id);
    const std::int64_t number = wholeNumber(position, "an index counts from 1, and", 1);
    if (number > shape.rows) {
        throw FormulaError(position.span,
                           fmt::format("{} has no {} {}; write an index from 1 to {}", shapeText(shapeOf(array)),
                                       shape.isMatrix() ? "row" : "entry", number, shape.rows));
    }
    return {sliceOf(g_, array.id, static_cast<std::size_t>((number - 1) * shape.columns), {shape.columns, 1}),
            array.span};
}

NodeId ShapedAlgebra::norm(std::span<const Operand> arguments) {
    const NodeId v = arguments[0].id;
    const NodeId order = arguments.size() > 1 ? arguments[1].id : g_.constant(2);
    if (!g_.equals(order, 1) && !g_.equals(order, 2))
        throw FormulaError(arguments[1].span,
                           "a norm's order is 1 or 2; for the others, write max(abs(v)) or sum(abs(v)^p)^(1/p)");
    if (g_.isNumber(v) || g_.equals(order, 1)) return sumOf(g_, g_.make(Op::Abs, v));
    return g_.makeShaped(Op::Norm, {}, v);
}

Operand ShapedAlgebra::reduce(const Function& function, std::span<const Operand> arguments, Span span) {
    const Operand& first = arguments.front();
    const NodeId v = first.id;
    const ArrayShape shape = g_.shapeOf(v);
    if (function.op == Op::Sum) {
        const double count = function.name == "mean" ? static_cast<double>(shape.size()) : 1;
        return {g_.make(Op::Divide, sumOf(g_, v), g_.constant(count)), span};
    }
    for (const Operand& argument : arguments) {
        if (!shapeOf(argument).isMatrix()) continue;
        throw FormulaError(
            argument.span,
            fmt::format("{} takes a vector, and this is {}, for which programs give it different meanings; {}",
                        function.name, shapeText(shapeOf(argument)),
                        function.op == Op::Norm ? "for Frobenius's norm, write sqrt(sum(A .* A))"
                                                : "give one row, as in A[1], or a product such as A x"));
    }
    switch (function.op) {
        case Op::Norm: return {norm(arguments), span};
        case Op::Dot:
            if (g_.shapeOf(arguments[1].id) == shape) return {dotOf(g_, v, arguments[1].id), span};
            throw FormulaError(span,
                               fmt::format("an inner product needs two vectors of one size, and here it has {} and "
                                           "{}; make the sizes agree",
                                           shapeText(shapeOf(first)), shapeText(shapeOf(arguments[1]))));
        case Op::LogSumExp: return {shape.isNumber() ? v : g_.makeShaped(Op::LogSumExp, {}, v), span};
        case Op::Softmax:
            return {shape.isNumber() ? g_.constant(1) : g_.makeShaped(Op::Softmax, shape, v), span, first.isRow};
        default: break;
    }
    if (shape.isNumber())
        throw FormulaError(
            span, fmt::format("{} takes at least 2 arguments or one vector, not one number; add what is missing",
                              function.name));
    const auto turned = [&](NodeId id) { return function.op == Op::Min ? g_.make(Op::Negate, id) : id; };
    return {turned(g_.makeShaped(Op::Largest, {}, turned(v))), span};
}

std::int64_t ShapedAlgebra::wholeNumber(const Operand& value, std::string_view meaning, int least) const {
    const Node node = g_[value.id];
    if (node.op != Op::Constant || node.value < least || node.value > 1e15 || node.value != std::floor(node.value))
        throw FormulaError(value.span,
                           fmt::format("{} must be a fixed whole number, {} or more, such as 1", meaning, least));
    return static_cast<std::int64_t>(node.value);
}

}  // namespace sodalab
