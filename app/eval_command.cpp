#include <fmt/core.h>

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "app/commands.h"
#include "app/terminal.h"
#include "core/formula/algebra.h"
#include "core/formula/analysis.h"
#include "core/formula/derivative.h"
#include "core/formula/evaluation.h"
#include "core/formula/gradient.h"
#include "core/formula/lexer.h"
#include "core/formula/names.h"
#include "core/support/array_text.h"
#include "core/support/limits.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

using Bindings = std::map<std::string, Array>;

/// Cut at the commas that stand outside brackets.
std::vector<std::string> itemsOf(const std::vector<std::string>& arguments) {
    std::vector<std::string> items;
    for (const std::string& argument : arguments) {
        int depth = 0;
        items.emplace_back();
        for (const char c : argument) {
            depth += c == '[' ? 1 : (c == ']' ? -1 : 0);
            c == ',' && depth <= 0 ? static_cast<void>(items.emplace_back()) : items.back().push_back(c);
        }
    }
    std::erase(items, "");
    return items;
}

Bindings readBindings(const std::vector<std::string>& arguments) {
    Bindings bindings;
    for (const std::string& item : itemsOf(arguments)) {
        const std::size_t equals = item.find('=');
        const auto name = canonicalName(item.substr(0, equals));
        const std::string text = equals == std::string::npos ? "" : item.substr(equals + 1);
        const std::string place = "--at " + abridged(item);
        const bool isArray = trimmed(text).starts_with('[');
        if (!name || (!isArray && !parseNumber(text)))
            throw InputError(place,
                             "write NAME=NUMBER with a decimal point, as in x=1,y=0.5, or a list as in x=[1,2,3]");
        if (*name == "pi" || *name == "e") throw InputError(place, "this name is a constant; choose another");
        Array value;
        try {
            value = isArray ? parseArray(text) : Array::ofNumber(*parseNumber(text));
        } catch (const InputError& error) {
            throw InputError(place, error.problem());
        }
        if (*name == "x" || *name == "y" ? value.shape.isMatrix() : isReservedName(*name) && !value.shape.isNumber())
            throw InputError(place, fmt::format("{} cannot be {}; give fewer numbers", *name, shapeText(value.shape)));
        if (!bindings.emplace(*name, value).second) throw InputError(place, "this name is given twice; remove one");
    }
    return bindings;
}

struct GivenPoint {
    std::vector<std::string> names;  // of the coordinates
    std::vector<double> values;
};

/// Takes a player's whole vector out of the bindings, or x1, x2 and as many more as follow them with no gap.
GivenPoint takePoint(const std::string& player, Bindings& bindings, std::set<std::string>& given) {
    const auto nameOf = [&](std::size_t k) { return player + std::to_string(k + 1); };
    const bool numbered = bindings.contains(nameOf(0)) || bindings.contains(nameOf(1));
    if (numbered && bindings.contains(player))
        throw InputError("--at", fmt::format("give either {0}, or {0}1 and {0}2", player));
    GivenPoint point;
    if (const auto whole = bindings.extract(player)) point.values = whole.mapped().entries;
    std::size_t known = point.values.size();
    for (std::size_t k = 0; numbered && (k == 0 || bindings.contains(nameOf(k))); ++k) {
        const auto coordinate = bindings.extract(nameOf(k));
        point.values.push_back(coordinate ? coordinate.mapped().entries[0] : 0);
        if (coordinate) given.insert(nameOf(k));
        known += coordinate ? 1 : 0;
    }
    if (std::ssize(point.values) > limits::dimensions)
        throw InputError("--at", player + " is past the limit of 100 dimensions; use fewer");
    point.values.resize(std::max<std::size_t>(point.values.size(), 1));
    for (std::size_t k = 0; k < point.values.size(); ++k)
        point.names.push_back(numbered || known > 1 ? nameOf(k) : player);
    for (std::size_t k = 0; k < known && known == point.values.size(); ++k) given.insert({player, nameOf(k)});
    return point;
}

void requireValues(const Formula& formula, const std::set<std::string>& given, double t) {
    for (const std::string& name : formula.usedNames) {
        if (name == "pi" || name == "e" || given.contains(name)) continue;
        throw InputError("--at", fmt::format("the formula uses {0}, which has no value; add {0}=NUMBER", name));
    }
    const bool draws =
        std::ranges::any_of(formula.sources, [](const Source& source) { return source.kind != Source::Kind::Round; });
    if (draws && (t != std::floor(t) || t < 1 || t > 1e15)) {
        throw InputError("--at", "random draws belong to rounds; give t a whole number from 1 up");
    }
}

/// One node for each coordinate of x, and then of y.
std::vector<NodeId> slopesOf(Formula& formula, const Scope& scope) {
    Graph& graph = formula.graph;
    const bool whole = hasArrays(graph, formula.root);
    const Gradient gradient =
        whole ? gradientOf(graph, formula.root, scope.xDimensions, scope.yDimensions) : Gradient();
    std::vector<NodeId> slopes;
    for (const auto& [leaf, all, count] :
         {std::tuple(Op::X, gradient.x, scope.xDimensions), {Op::Y, gradient.y, scope.yDimensions}}) {
        for (int k = 0; k < count; ++k)
            slopes.push_back(whole ? sliceOf(graph, all, k, {}) : derivative(graph, formula.root, graph.leaf(leaf, k)));
    }
    return slopes;
}

}  // namespace

void evalCommand(const EvalArguments& arguments) {
    Scope scope;
    scope.parameters = readBindings(arguments.bindings);
    std::set<std::string> given;
    const GivenPoint x = takePoint("x", scope.parameters, given);
    const GivenPoint y = takePoint("y", scope.parameters, given);
    for (const auto& binding : scope.parameters) given.insert(binding.first);
    const auto round = scope.parameters.extract("t");
    const Position position{x.values, y.values, round ? round.mapped().entries[0] : 1};
    scope.xDimensions = static_cast<int>(x.values.size());
    scope.yDimensions = static_cast<int>(y.values.size());
    scope.adviceOnUnknown = "give it a value with --at";
    Formula formula = bindFormula({arguments.formula, "formula"}, scope);
    requireValues(formula, given, position.t);

    const std::vector<NodeId> slopes = slopesOf(formula, scope);
    const Evaluation values(formula, position);
    const bool defined = std::isfinite(values[formula.root]);
    if (!defined)
        printWarnings({"the formula is undefined here: " + values.culprit(formula.root) + " has no finite value"});
    nlohmann::ordered_json gradient;
    for (std::size_t k = 0; k < slopes.size(); ++k) {
        const std::string& name = k < x.names.size() ? x.names[k] : y.names[k - x.names.size()];
        gradient[name] = defined ? values[slopes[k]] + 0.0 : undefined;  // adding zero turns −0 into 0
        if (!defined || std::isfinite(values[slopes[k]])) continue;
        printWarnings({fmt::format("the derivative in {} is undefined here: {} has no finite value", name,
                                   values.culprit(slopes[k]))});
    }
    const nlohmann::ordered_json result = {
        {"read_as", plainText(formula.syntax)}, {"value", values[formula.root] + 0.0}, {"gradient", gradient}};
    std::cout << result.dump() << '\n';
}

}  // namespace sodalab
