#include "core/formula/formula.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/formula/exponentials.h"
#include "core/formula/lowering.h"
#include "core/formula/names.h"
#include "core/formula/parser.h"
#include "core/support/limits.h"

namespace sodalab {
namespace {

using Kind = Syntax::Kind;

Vocabulary vocabularyOf(const Scope& scope) {
    Vocabulary vocabulary{{"t", "pi", "e"}, scope.adviceOnUnknown};
    vocabulary.dimensions = {scope.xDimensions, scope.yDimensions};
    const auto add = [&](const std::string& name, bool isArray) {
        vocabulary.names.insert(name);
        if (isArray) vocabulary.arrays.insert(name);
    };
    for (const auto& [player, dimensions] :
         {std::pair<std::string, int>("x", scope.xDimensions), {"y", scope.yDimensions}}) {
        add(player, dimensions > 1);
        for (int k = 1; k <= std::max(dimensions, 1); ++k) add(player + std::to_string(k), false);
    }
    for (const auto& [name, value] : scope.parameters) add(name, !value.shape.isNumber());
    for (const auto& [name, entries] : scope.vectorColumns) {
        add(name, entries.size() > 1);
        vocabulary.columns.insert(name);
    }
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

void collectHints(const Syntax& syntax, const Scope& scope, SizeHints& hints) {
    const auto addNumbersFrom = [&](std::size_t first) {
        for (const Syntax& size : std::span(syntax.operands).subspan(first)) {
            if (size.kind == Kind::Number && size.value <= limits::dimensions)
                hints.sizes.insert(static_cast<int>(size.value));
        }
    };
    const std::string& name = syntax.name;
    if (syntax.kind == Kind::List) hints.sizes.insert(static_cast<int>(syntax.operands.size()));
    if (syntax.kind == Kind::Index || (syntax.kind == Kind::Call && findFunction(name)->kind > Function::Kind::Lag))
        addNumbersFrom(1);
    for (const Syntax& operand : syntax.operands) collectHints(operand, scope, hints);
    if (syntax.kind != Kind::Name || scope.parts.contains(name)) return;
    if (scope.parameters.contains(name)) {
        hints.sizes.insert({scope.parameters.at(name).shape.rows, scope.parameters.at(name).shape.columns});
    } else if (scope.vectorColumns.contains(name)) {
        hints.sizes.insert(static_cast<int>(scope.vectorColumns.at(name).size()));
    } else if (isPlayerName(scope, name) && (isReservedName(name) || !scope.columnNames.contains(name))) {
        int& highest = hints.highest[name[0] == 'x' ? 0 : 1];
        highest = std::max(highest, coordinateNumber(name));
    }
}

Syntax parsedForAnySize(const FormulaText& formula, Scope scope) {
    scope.xDimensions = scope.yDimensions = limits::dimensions;
    Vocabulary vocabulary = vocabularyOf(scope);
    vocabulary.arrays.insert(vocabulary.parts.begin(), vocabulary.parts.end());
    try {
        return parseFormula(formula, resolvedTokens(formula, vocabulary), vocabulary);
    } catch (const FormulaError& error) {
        throw FormulaError(error, formula);
    }
}

/// Whether the round reaches the root by some way that no factor of 0 shuts.
bool moves(const Graph& graph, NodeId root) {
    enum class Motion : std::uint8_t { Zero, Still, Moving };
    std::vector<Motion> motions(graph.size(), Motion::Still);
    for (const NodeId id : graph.reachableFrom(root)) {
        const Node node = graph[id];
        const auto inputsThatAre = [&](Motion motion) {
            return std::ranges::count_if(node.inputs(), [&](NodeId input) { return motions[input] == motion; });
        };
        if (graph.equals(id, 0) || (isProduct(node.op) && inputsThatAre(Motion::Zero) > 0) ||
            (isLinear(node.op) && inputsThatAre(Motion::Zero) == std::ssize(node.inputs())) ||
            (node.op == Op::Divide && motions[node.operands[0]] == Motion::Zero)) {
            motions[id] = Motion::Zero;
        } else if (node.inputs().empty() ? graph.dependsOn(id, depends::onRound) : inputsThatAre(Motion::Moving) > 0) {
            motions[id] = Motion::Moving;
        }
    }
    return motions[root] == Motion::Moving;
}

class Binder {
public:
    explicit Binder(const Scope& scope) : scope_(scope), vocabulary_(vocabularyOf(scope)) {}

    Formula run(const FormulaText& text) {
        formula_.graph.constant(0);  // node 0 stands in for absent operands
        const Operand value = bind(text, formula_.syntax);
        if (!graph().isNumber(value.id)) refuseArray(value, text);
        formula_.root = value.id;
        if (!usesOfY_.empty()) refuseMissingSet();
        formula_.root = withoutOverflow(graph(), formula_.root);
        formula_.standsStill = !moves(graph(), formula_.root);
        formula_.namesInF = formula_.usedNames;
        for (const auto& part : scope_.parts) checkUnusedPart(part.first);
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
    Operand bind(const FormulaText& text, Syntax& syntax) {
        try {
            std::vector<Token> tokens = resolvedTokens(text, vocabulary_);
            for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {  // the parser must know whether p[…] is an index
                if (tokens[i].isName() && tokens[i + 1].is("[") && findFunction(tokens[i].text) == nullptr)
                    usePart(tokens[i].text, tokens[i].span);
            }
            syntax = parseFormula(text, std::move(tokens), vocabulary_);
            std::vector<const Syntax*> names;
            collectNames(syntax, names);
            const auto y = std::ranges::find_if(names, [](const Syntax* name) { return isY(*name); });
            if (y != names.end() && scope_.yDimensions == 0)
                usesOfY_.push_back({&text, (*y)->span, plainText(withZeroForY(syntax))});
            for (const Syntax* name : names) {
                formula_.usedNames.insert(name->name);
                usePart(name->name, name->span);
            }
            return lowering_.lower(syntax, text);
        } catch (const FormulaError& error) {
            if (!error.formula.empty()) throw;
            throw FormulaError(error, text);
        }
    }

    [[noreturn]] void refuseArray(const Operand& value, const FormulaText& text) const {
        const FormulaError error(value.span,
                                 fmt::format("f must come out as a number, and this is {}; reduce it, as with "
                                             "sum(…), norm(…) or x' y",
                                             shapeText(lowering_.shapeOf(value))));
        throw FormulaError(error, text);
    }

    [[noreturn]] void refuseMissingSet() const {
        Interpretation zero{"y is 0: no adversary", {"game.y_box=unset"}, true};
        for (const UseOfY& use : usesOfY_) zero.assignments.push_back(use.formula->key + "=" + use.withZero);
        const UseOfY& first = usesOfY_.front();
        const FormulaError error(
            first.span,
            "y has no set to play in. For an adversary, give y_box, y_ball, y_simplex or y_range, as in y_box = "
            "[-1, 1]; for none, write 0 in place of y",
            std::vector<Interpretation>{{"y plays in [-1, 1]", {"game.y_box=[-1, 1]"}}, zero});
        throw FormulaError(error, *first.formula);
    }

    void usePart(const std::string& name, Span span) {
        if (!scope_.parts.contains(name)) return;
        if (std::ssize(open_) >= limits::nesting)
            throw FormulaError(span, "named parts are past the nesting limit of 200 deep; merge some of them");
        std::string circle;
        for (auto part = std::ranges::find(open_, name); part != open_.end(); ++part) circle += *part + " → ";
        if (circle.empty()) return bindPart(name);
        throw FormulaError(span, fmt::format("named parts refer to each other in a circle ({}{}); write one of them "
                                             "without the others",
                                             circle, name));
    }

    /// It must be well written, but may be for players of other sizes.
    void checkUnusedPart(const std::string& name) {
        try {
            bindPart(name);
        } catch (const FormulaError&) {
            open_.clear();
            parsedForAnySize(scope_.parts.at(name), scope_);
        }
    }

    void bindPart(const std::string& name) {
        if (lowering_.named.contains(name)) return;
        open_.push_back(name);
        Syntax syntax;
        const Operand value = bind(scope_.parts.at(name), syntax);
        formula_.parts[name] = std::move(syntax);
        lowering_.named[name] = value;
        if (!graph().isNumber(value.id)) vocabulary_.arrays.insert(name);
        open_.pop_back();
    }

    const Scope& scope_;
    Vocabulary vocabulary_;
    Formula formula_;
    Lowering lowering_{scope_, formula_};
    std::vector<std::string> open_;
    std::vector<UseOfY> usesOfY_;
};

}  // namespace

Formula bindFormula(const FormulaText& text, const Scope& scope) {
    return Binder(scope).run(text);
}

SizeHints sizeHintsOf(const FormulaText& text, Scope scope) {
    scope.xDimensions = scope.yDimensions = limits::dimensions;
    SizeHints hints;
    std::set<std::string> met;
    for (std::vector waiting = {&text}; !waiting.empty();) {
        const Syntax syntax = parsedForAnySize(*waiting.back(), scope);
        waiting.pop_back();
        collectHints(syntax, scope, hints);
        std::vector<const Syntax*> names;
        collectNames(syntax, names);
        for (const Syntax* name : names) {
            if (scope.parts.contains(name->name) && met.insert(name->name).second)
                waiting.push_back(&scope.parts.at(name->name));
        }
    }
    std::erase_if(hints.sizes, [](int size) { return size < 2 || size > limits::dimensions; });
    return hints;
}

}  // namespace sodalab
