#include "core/rule/step_schedule.h"

#include <fmt/core.h>
#include <cmath>
#include <numbers>

#include "core/formula/op_math.h"
#include "core/rule/rule_lowering.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

namespace sodalab {

StepSchedule::StepSchedule(std::string place, std::string text, NamedNumbers numbers)
    : place_(std::move(place)), text_(std::move(text)), numbers_(std::move(numbers)) {
    const std::vector<std::string> counts = {"t", "k", "count"};
    NamedNumbers constants = numbers_;
    constants.insert({{"pi", std::numbers::pi}, {"e", std::numbers::e}});
    Vocabulary vocabulary{
        {"t", "k", "count", "ell", "mu", "kappa"},
        numbers_.contains("eta_x")
            ? "write a formula in eta_x, eta_y, ell, mu, kappa and the method's parameters"
            : R"(write a number, "auto", "theory", or a formula in t, k, count, w, ell, mu and kappa)"};
    for (const auto& constant : constants) vocabulary.names.insert(constant.first);
    Formula formula;
    Graph& graph = formula.graph;
    RuleLowering lowering(formula, nullptr, [&](const Syntax& name) -> Operand {
        if (constants.contains(name.name)) return {graph.constant(constants.at(name.name))};
        const auto index = static_cast<std::size_t>(std::ranges::find(counts, name.name) - counts.begin());
        if (index < counts.size()) return {graph.leaf(index == 0 ? Op::Source : Op::X, index)};
        throw FormulaError(name.span, name.name + " is unknown for a network; write a number in its place");
    });
    const Operand root = lowering.read(text_, vocabulary, formula.syntax);
    changesInRound_ = graph.dependsOn(root.id, depends::onX);
    std::vector<NodeId> places(graph.size());
    for (const NodeId id : graph.reachableFrom(root.id)) {
        if (!graph.isNumber(id))
            throw FormulaError(root.span, "a step is one number; write it with no vector or matrix");
        places[id] = static_cast<NodeId>(nodes_.size());
        for (NodeId& operand : nodes_.emplace_back(graph[id]).operands) operand = places[operand];
    }
}

double StepSchedule::operator()(int t, int k, std::int64_t count) const {
    thread_local std::vector<double> values;
    values.resize(std::max(values.size(), nodes_.size()));
    const std::array<double, 3> counts = {1.0 * t, 1.0 * k, static_cast<double>(count)};
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        const Node& node = nodes_[i];
        const auto [a, b, c] = node.operands;
        values[i] =
            node.op == Op::Constant
                ? node.value
                : (node.inputs().empty() ? counts[node.index()] : applyOp(node.op, values[a], values[b], values[c]));
    }
    const double step = values[nodes_.size() - 1];
    if (step >= 0 && std::isfinite(step)) return step;
    throw InputError(
        place_, fmt::format("'{}' gives {} in round {}{}; a step must be a number from 0 up, as max(0, …) makes it",
                            abridged(text_), std::isfinite(step) ? roundedText(step) : "no value", t,
                            changesInRound_ ? fmt::format(", iteration {}", k) : ""));
}

StepSchedule autoStepFormula(const MethodSpec& method, const std::string& text, NamedNumbers numbers) {
    for (const MethodParameter& parameter : method.parameters) numbers[parameter.name] = parameter.value;
    return {"the auto steps of method." + method.name, text, std::move(numbers)};
}

}  // namespace sodalab
