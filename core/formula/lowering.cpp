#include "core/formula/lowering.h"

#include <fmt/core.h>
#include <numbers>

#include "core/formula/algebra.h"
#include "core/formula/composite.h"

namespace sodalab {

bool isPlayerName(const Scope& scope, const std::string& name) {
    const int number = coordinateNumber(name);
    return name == "x" || name == "y" ||
           (number > 0 && number <= std::max(1, name[0] == 'x' ? scope.xDimensions : scope.yDimensions));
}

Operand Lowering::lower(Syntax& syntax, const FormulaText& text) {
    text_ = &text;
    return lower(syntax);
}

Operand Lowering::lower(Syntax& syntax) {
    Operand value = lowerNode(syntax);
    syntax.isArray = syntax.kind == Syntax::Kind::Name && !graph_.isNumber(value.id);
    return {value.id, syntax.span, value.isRow && !value.isLoose};
}

Operand Lowering::lowerNode(Syntax& syntax) {
    using Kind = Syntax::Kind;
    if (syntax.kind == Kind::Number) return {graph_.constant(syntax.value)};
    if (syntax.kind == Kind::Name) return lowerName(syntax);
    if (syntax.kind == Kind::Call) return lowerCall(syntax);
    if (!syntax.links.empty()) return lowerRun(syntax);
    std::vector<Operand> operands;
    operands.reserve(syntax.operands.size());
    for (Syntax& operand : syntax.operands) operands.push_back(lower(operand));
    Operand value = operands[0];
    switch (syntax.kind) {
        case Kind::List: return algebra_.list(operands, syntax.span);
        case Kind::Transpose: return algebra_.transpose(value);
        case Kind::Index:
            if (const ArrayShape shape = shapeOf(value); operands.size() > (shape.isMatrix() ? 3U : 2U))
                throw FormulaError(syntax.span, fmt::format("{} takes {}; remove the rest", shapeText(shape),
                                                            shape.isMatrix() ? "a row and a column" : "one index"));
            for (const Operand& position : std::span(operands).subspan(1)) value = algebra_.index(value, position);
            return value;
        default: value.id = graph_.make(syntax.kind == Kind::Not ? Op::Not : Op::Negate, value.id); return value;
    }
}

/// Up to two dimensions each coordinate is a leaf, so that a formula with no array can be compiled for the plane.
NodeId Lowering::player(const std::string& name) {
    const Op op = name[0] == 'x' ? Op::X : Op::Y;
    const int dimensions = op == Op::X ? scope_.xDimensions : scope_.yDimensions;
    const int number = coordinateNumber(name);
    if (dimensions < 2 || (dimensions == 2 && number > 0)) return graph_.leaf(op, number == 2 ? 1 : 0);
    if (dimensions == 2) return joined(graph_, std::array{graph_.leaf(op, 0), graph_.leaf(op, 1)}, {2, 1});
    const NodeId whole = graph_.leaf(op, 0, {dimensions, 1});
    return number == 0 ? whole : sliceOf(graph_, whole, number - 1, {});
}

NodeId Lowering::source(const Source& source, ArrayShape shape) {
    const auto [entry, added] =
        sourceIndices_.try_emplace({source.kind, source.number, source.column}, formula_.sources.size());
    if (added) formula_.sources.push_back(source);
    return graph_.leaf(Op::Source, entry->second, shape);
}

NodeId Lowering::column(const std::string& name, std::int64_t lag) {
    if (scope_.vectorColumns.contains(name)) {
        std::vector<NodeId> entries;
        for (const std::string& entry : formula_.vectorColumns[name] = scope_.vectorColumns.at(name))
            entries.push_back(column(entry, lag));
        return joined(graph_, entries, {static_cast<int>(entries.size()), 1});
    }
    if (!formula_.columns.contains(name)) formula_.columns[name] = scope_.readColumn(name);
    return source({Source::Kind::Data, lag, formula_.columns[name]});
}

Operand Lowering::lowerName(const Syntax& syntax) {
    const std::string& name = syntax.name;
    if (name == "t") return {source({})};
    if (name == "pi") return {graph_.constant(std::numbers::pi)};
    if (name == "e") return {graph_.constant(std::numbers::e)};
    if (isPlayerName(scope_, name)) return {player(name)};
    if (scope_.parameters.contains(name) && !named.contains(name)) {
        Array array = scope_.parameters.at(name);
        const bool isRow = array.shape.rows == 1 && array.shape.columns > 1;
        if (isRow) array.shape = array.shape.flipped();
        named[name] = {graph_.array(std::move(array)), {}, isRow};
    }
    return named.contains(name) ? named.at(name) : Operand{column(name, 0)};
}

Operand Lowering::draw(Source::Kind kind, std::span<const Operand> arguments, Span span) {
    const auto side = [&](std::size_t k) {
        return k < arguments.size() ? algebra_.wholeNumber(arguments[k], "a size", 1) : 1;
    };
    const std::int64_t stream = algebra_.wholeNumber(arguments[0], "the stream", 0);
    const ArrayShape shape = checkedShape(side(1), side(2), span);
    const bool isRow = shape.rows == 1 && shape.columns > 1;
    return {source({kind, stream, {}}, isRow ? shape.flipped() : shape), span, isRow};
}

Operand Lowering::lowerCall(Syntax& call) {
    const Function& function = *findFunction(call.name);
    if (function.kind == Function::Kind::OfRule)
        throw FormulaError(call.span, call.name + " belongs in a method's rule; write what it stands for");
    if (function.kind == Function::Kind::Lag) {
        const Syntax& first = call.operands.front();
        if (first.kind != Syntax::Kind::Name ||
            !(scope_.columnNames.contains(first.name) || scope_.vectorColumns.contains(first.name)))
            throw FormulaError(first.span, "lag needs the name of a data column first, as in lag(sst, 1)");
        return {column(first.name, algebra_.wholeNumber(lower(call.operands[1]), "the lag", 0))};
    }
    std::vector<Operand> arguments;
    arguments.reserve(call.operands.size());
    for (Syntax& operand : call.operands) arguments.push_back(lower(operand));
    switch (function.kind) {
        case Function::Kind::Rand: return draw(Source::Kind::Rand, arguments, call.span);
        case Function::Kind::Randn: return draw(Source::Kind::Randn, arguments, call.span);
        case Function::Kind::Randsign: return draw(Source::Kind::Randsign, arguments, call.span);
        default: break;
    }
    const bool folds = function.kind == Function::Kind::Fold;
    if (function.kind == Function::Kind::Reduction || (folds && arguments.size() == 1))
        return algebra_.reduce(function, arguments, call.span);

    Operand result = algebra_.entrywise(function.name, arguments);
    std::array<NodeId, 3> operands{};
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (folds && i > 1) operands[0] = graph_.make(function.op, operands[0], operands[1]);
        operands.at(folds && i > 1 ? 1 : i) = arguments[i].id;
    }
    result.id = function.kind == Function::Kind::Composite
                    ? makeComposite(graph_, function.name, operands)
                    : graph_.make(function.op, operands[0], operands[1], operands[2]);
    return result;
}

Operand Lowering::link(const std::string& symbol, const Operand& left, const Operand& right) {
    static const std::map<std::string, Op> ops = {
        {"+", Op::Add},    {"-", Op::Subtract},  {".*", Op::Multiply},  {"/", Op::Divide}, {"^", Op::Power},
        {".^", Op::Power}, {"<", Op::Less},      {"<=", Op::LessEqual}, {">", Op::Less},   {">=", Op::LessEqual},
        {"==", Op::Equal}, {"!=", Op::NotEqual}, {"and", Op::And},      {"or", Op::Or}};
    if (symbol == "*" || symbol == "@") return algebra_.product(left, right, symbol == "@", *text_);
    for (const Operand& side : {left, right}) {
        if (symbol != "^" || !shapeOf(side).isMatrix()) continue;
        throw FormulaError(
            left.span.through(right.span),
            fmt::format("^ on {} may be a power of the matrix or of each entry; write a product such as A A, "
                        "or .^ to go entry by entry",
                        shapeText(shapeOf(side))));
    }
    Operand result = algebra_.entrywise(symbol, std::array{left, right});
    result.id = symbol[0] == '>' ? graph_.make(ops.at(symbol), right.id, left.id)
                                 : graph_.make(ops.at(symbol), left.id, right.id);
    return result;
}

Operand Lowering::lowerRun(Syntax& run) {
    Operand result = lower(run.operands[0]);
    Operand previous = result;
    for (std::size_t i = 0; i < run.links.size(); ++i) {
        Syntax& operand = run.operands[i + 1];
        const Operand next = lower(operand);
        const bool afterArray = !graph_.isNumber(previous.id) && previous.span.end() == operand.span.column;
        if (afterArray && (operand.kind == Syntax::Kind::Power ? operand.operands[0] : operand).name == "[")
            throw FormulaError(operand.span,
                               "this may be an index or a factor; write an entry as (…)_1, or * for a product");
        if (run.kind == Syntax::Kind::Power && run.links[i] == "^" && !graph_.isNumber(result.id) &&
            operand.name == "T")
            throw FormulaError(
                run.span,
                "^T may be the transpose, or the power with your own T; write ' to transpose, or .^T for the power");
        if (run.kind == Syntax::Kind::Comparison && i > 0) {  // a < b < c means a < b and b < c
            result = link("and", result, link(run.links[i], previous, next));
        } else {
            result = link(run.links[i], result, next);
        }
        previous = next;
    }
    return result;
}

}  // namespace sodalab
