#include "core/formula/formula.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/formula/composite.h"
#include "core/formula/exponentials.h"
#include "core/formula/names.h"
#include "core/formula/parser.h"
#include "core/support/limits.h"

namespace sodalab {
namespace {

using Kind = Syntax::Kind;

Vocabulary vocabularyOf(const Scope& scope) {
    Vocabulary vocabulary{{"t", "pi", "e", "x1", "y1"}, scope.adviceOnUnknown};
    vocabulary.names.insert(scope.xDimensions == 2 ? "x2" : "x");
    vocabulary.names.insert(scope.yDimensions == 2 ? "y2" : "y");
    if (scope.anyDimensions) vocabulary.names.insert({"x", "x2", "y", "y2"});
    for (const auto& parameter : scope.parameters) vocabulary.names.insert(parameter.first);
    for (const auto& part : scope.parts) vocabulary.parts.insert(part.first);
    vocabulary.names.insert(vocabulary.parts.begin(), vocabulary.parts.end());
    std::ranges::copy_if(scope.columnNames, std::inserter(vocabulary.columns, vocabulary.columns.end()),
                         [&](const std::string& name) { return !vocabulary.names.contains(name); });
    vocabulary.names.insert(scope.columnNames.begin(), scope.columnNames.end());
    return vocabulary;
}

void collectNames(const Syntax& syntax, std::vector<const Syntax*>& names) {
    if (syntax.kind == Kind::Name) names.push_back(&syntax);
    for (const Syntax& operand : syntax.operands) collectNames(operand, names);
}

bool isY(const Syntax& syntax) {
    return syntax.kind == Kind::Name && (syntax.name == "y" || syntax.name == "y1");
}

Syntax withZeroForY(Syntax syntax) {
    if (isY(syntax)) return {};
    for (Syntax& operand : syntax.operands) operand = withZeroForY(std::move(operand));
    return syntax;
}

class Binder {
public:
    explicit Binder(const Scope& scope) : scope_(scope), vocabulary_(vocabularyOf(scope)) {}

    Formula run(const FormulaText& text) {
        formula_.graph.constant(0);  // node 0 stands in for absent operands
        formula_.root = bind(text, formula_.syntax);
        if (!usesOfY_.empty()) refuseMissingSet();
        formula_.root = withoutOverflow(graph(), formula_.root);
        // A part that f does not use is checked all the same.
        for (const auto& part : scope_.parts) bindPart(part.first);
        return std::move(formula_);
    }

private:
    /// In a game with no set for y.
    struct UseOfY {
        const FormulaText* formula;
        Span span;
        std::string withZero;
    };

    Graph& graph() { return formula_.graph; }

    /// Parts are bound before the formula that uses them, once each, so sharing never multiplies the work.
    NodeId bind(const FormulaText& text, Syntax& syntax) {
        try {
            syntax = parseFormula(text, vocabulary_);
            std::vector<const Syntax*> names;
            collectNames(syntax, names);
            const auto y = std::ranges::find_if(names, [](const Syntax* name) { return isY(*name); });
            if (y != names.end() && scope_.yDimensions == 0 && !scope_.anyDimensions)
                usesOfY_.push_back({&text, (*y)->span, plainText(withZeroForY(syntax))});
            for (const Syntax* name : names) {
                formula_.usedNames.insert(name->name);
                if (!scope_.parts.contains(name->name)) continue;
                refuseCircle(*name);
                bindPart(name->name);
            }
            return lower(syntax);
        } catch (const FormulaError& error) {
            if (!error.formula.empty()) throw;
            throw FormulaError(error, text);
        }
    }

    [[noreturn]] void refuseMissingSet() const {
        Interpretation zero{"y is 0: no adversary", {"game.y_box=unset"}, true};
        for (const UseOfY& use : usesOfY_) zero.assignments.push_back(use.formula->key + "=" + use.withZero);
        const UseOfY& first = usesOfY_.front();
        const FormulaError error(first.span,
                                 "y has no set to play in. For an adversary, give y_box or y_ball, as in y_box = "
                                 "[-1, 1]; for none, write 0 in place of y",
                                 std::vector<Interpretation>{{"y plays in [-1, 1]", {"game.y_box=[-1, 1]"}}, zero});
        throw FormulaError(error, *first.formula);
    }

    void refuseCircle(const Syntax& name) const {
        if (std::ssize(open_) >= limits::nesting) {
            throw FormulaError(name.span, "named parts are past the nesting limit of 200 deep; merge some of them");
        }
        std::string circle;
        for (auto part = std::ranges::find(open_, name.name); part != open_.end(); ++part) circle += *part + " → ";
        if (circle.empty()) return;
        throw FormulaError(name.span, fmt::format("named parts refer to each other in a circle ({}{}); write one of "
                                                  "them without the others",
                                                  circle, name.name));
    }

    void bindPart(const std::string& name) {
        if (parts_.contains(name)) return;
        open_.push_back(name);
        Syntax syntax;
        const NodeId root = bind(scope_.parts.at(name), syntax);
        parts_[name] = root;
        open_.pop_back();
    }

    NodeId source(const Source& source) {
        const auto [entry, added] =
            sourceIndices_.try_emplace({source.kind, source.number, source.column}, formula_.sources.size());
        if (added) formula_.sources.push_back(source);
        return graph().leaf(Op::Source, entry->second);
    }

    NodeId column(const std::string& name, std::int64_t lag) {
        if (!formula_.columns.contains(name)) formula_.columns[name] = scope_.readColumn(name);
        return source({Source::Kind::Data, lag, formula_.columns[name]});
    }

    NodeId lowerName(const std::string& name) {
        if (name == "t") return source({});
        if (name == "pi") return graph().constant(std::numbers::pi);
        if (name == "e") return graph().constant(std::numbers::e);
        if (isReservedName(name)) {
            return graph().leaf(name[0] == 'x' ? Op::X : Op::Y, name.ends_with('2') ? 1 : 0);
        }
        if (scope_.parameters.contains(name)) return graph().constant(scope_.parameters.at(name));
        return parts_.contains(name) ? parts_.at(name) : column(name, 0);
    }

    std::int64_t wholeNumber(const Syntax& syntax, std::string_view meaning) {
        const NodeId id = lower(syntax);
        const Node node = graph()[id];
        if (node.op != Op::Constant || node.value < 0 || node.value > 1e15 || node.value != std::floor(node.value)) {
            throw FormulaError(syntax.span,
                               fmt::format("{} must be a fixed whole number, 0 or more, such as 1", meaning));
        }
        return static_cast<std::int64_t>(node.value);
    }

    NodeId lowerCall(const Syntax& call) {
        const Function& function = *findFunction(call.name);
        const Syntax& first = call.operands.front();
        const auto stream = [&](Source::Kind kind) { return source({kind, wholeNumber(first, "the stream"), {}}); };
        switch (function.kind) {
            case Function::Kind::Rand: return stream(Source::Kind::Rand);
            case Function::Kind::Randn: return stream(Source::Kind::Randn);
            case Function::Kind::Randsign: return stream(Source::Kind::Randsign);
            case Function::Kind::Lag:
                if (first.kind != Kind::Name || !scope_.columnNames.contains(first.name)) {
                    throw FormulaError(first.span, "lag needs the name of a data column first, as in lag(sst, 1)");
                }
                return column(first.name, wholeNumber(call.operands[1], "the lag"));
            case Function::Kind::Fold: {
                NodeId result = lower(first);
                for (std::size_t i = 1; i < call.operands.size(); ++i) {
                    result = graph().make(function.op, result, lower(call.operands[i]));
                }
                return result;
            }
            case Function::Kind::Composite:
            case Function::Kind::Plain: break;
        }
        std::array<NodeId, 3> operands{};
        for (std::size_t i = 0; i < call.operands.size(); ++i) operands.at(i) = lower(call.operands[i]);
        if (function.kind == Function::Kind::Composite) return makeComposite(graph(), function.name, operands);
        return graph().make(function.op, operands[0], operands[1], operands[2]);
    }

    NodeId link(const std::string& symbol, NodeId left, NodeId right) {
        static const std::map<std::string, Op> ops = {
            {"+", Op::Add},       {"-", Op::Subtract},   {"*", Op::Multiply}, {"/", Op::Divide},     {"^", Op::Power},
            {"<", Op::Less},      {"<=", Op::LessEqual}, {">", Op::Less},     {">=", Op::LessEqual}, {"==", Op::Equal},
            {"!=", Op::NotEqual}, {"and", Op::And},      {"or", Op::Or}};
        if (symbol[0] == '>') std::swap(left, right);
        return graph().make(ops.at(symbol), left, right);
    }

    NodeId lower(const Syntax& syntax) {
        switch (syntax.kind) {
            case Kind::Number: return graph().constant(syntax.value);
            case Kind::Name: return lowerName(syntax.name);
            case Kind::Call: return lowerCall(syntax);
            case Kind::Negate: return graph().make(Op::Negate, lower(syntax.operands[0]));
            case Kind::Not: return graph().make(Op::Not, lower(syntax.operands[0]));
            default: break;
        }
        NodeId result = lower(syntax.operands[0]);
        NodeId previous = result;
        for (std::size_t i = 0; i < syntax.links.size(); ++i) {
            const NodeId next = lower(syntax.operands[i + 1]);
            if (syntax.kind == Kind::Comparison && i > 0) {  // a < b < c means a < b and b < c
                result = graph().make(Op::And, result, link(syntax.links[i], previous, next));
            } else {
                result = link(syntax.links[i], result, next);
            }
            previous = next;
        }
        return result;
    }

    const Scope& scope_;
    Vocabulary vocabulary_;
    Formula formula_;
    std::map<std::string, NodeId> parts_;
    std::map<std::tuple<Source::Kind, std::int64_t, Column>, std::size_t> sourceIndices_;
    std::vector<std::string> open_;
    std::vector<UseOfY> usesOfY_;
};

}  // namespace

Formula bindFormula(const FormulaText& text, const Scope& scope) {
    return Binder(scope).run(text);
}

}  // namespace sodalab
