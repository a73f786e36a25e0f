#include "core/formula/evaluation.h"

#include <fmt/core.h>

#include "core/formula/array_math.h"
#include "core/formula/names.h"
#include "core/formula/op_math.h"
#include "core/support/numbers.h"

namespace sodalab {
namespace {

std::string describe(Op op, const std::string& a, const std::string& b) {
    switch (op) {
        case Op::Add: return fmt::format("the sum {} + {}", a, b);
        case Op::Subtract: return fmt::format("the difference {} - {}", a, b);
        case Op::Multiply: return fmt::format("the product {}*{}", a, b);
        case Op::Divide: return fmt::format("the division {}/{}", a, b);
        case Op::Square: return fmt::format("the power ({})^2", a);
        case Op::Power: return fmt::format("the power ({})^{}", a, b);
        case Op::Sqrt: return fmt::format("sqrt({0}), the power ({0})^0.5,", a);
        default: break;
    }
    for (const std::string& name : functionNames()) {
        if (findFunction(name)->op != op) continue;
        return operandCount(op) == 1 ? fmt::format("{}({})", name, a) : fmt::format("{}({}, {})", name, a, b);
    }
    return "an operation on " + a;
}

}  // namespace

void evaluateInRound(const Formula& formula, std::span<const NodeId> nodes, int t, std::uint64_t seed,
                     std::span<double> values) {
    for (const NodeId id : nodes) {
        const Node node = formula.graph[id];
        const auto [a, b, c] = node.operands;
        if (node.op == Op::Source) {
            values[id] = formula.sources[node.index()].at(t, seed);
        } else {
            values[id] = node.op == Op::Constant ? node.value : applyOp(node.op, values[a], values[b], values[c]);
        }
    }
}

Evaluation::Evaluation(const Formula& formula, const Position& position)
    : graph_(formula.graph), values_(graph_.size()) {
    for (NodeId id = 0; id < values_.size(); ++id) {
        const Node node = graph_[id];
        const auto [a, b, c] = node.operands;
        std::vector<double>& out = values_[id];
        out.resize(node.shape.size());
        const std::vector<double>& player = node.op == Op::X ? position.x : position.y;
        switch (node.op) {
            case Op::Constant: out[0] = node.value; break;
            case Op::Array: out = graph_.entriesOf(id); break;
            case Op::X:
            case Op::Y:
                for (std::size_t k = 0; k < out.size() && node.index() + k < player.size(); ++k)
                    out[k] = player[node.index() + k];
                break;
            case Op::Source: formula.sources[node.index()].fill(position.t, position.seed, out); break;
            case Op::Direction: break;
            default:
                ArrayOperation(graph_, id).apply(out.data(), values_[a].data(), values_[b].data(), values_[c].data());
        }
    }
}

std::string Evaluation::culprit(NodeId id) const {
    const auto firstSpoilt = [&](NodeId node) {
        const auto found = std::ranges::find_if(values_[node], [](double value) { return !std::isfinite(value); });
        return static_cast<std::size_t>(found - values_[node].begin());
    };
    for (std::size_t entry = firstSpoilt(id); entry < values_[id].size();) {
        const Node node = graph_[id];
        const auto [a, b, c] = node.operands;
        const auto entryOf = [&](NodeId input) {
            return !isEntrywise(node.op) ? firstSpoilt(input) : (graph_.isNumber(input) ? 0 : entry);
        };
        const auto valueOf = [&](NodeId input) {
            return entryOf(input) < values_[input].size() ? values_[input][entryOf(input)] : 0;
        };
        const auto spoilt = [&](NodeId input) { return !std::isfinite(valueOf(input)); };
        const auto inputs = node.inputs();
        const auto input = std::ranges::find_if(inputs, spoilt);
        if (input == inputs.end()) {
            if (!isEntrywise(node.op)) return "a sum over entries";
            return describe(node.op, roundedText(valueOf(a), 6), roundedText(valueOf(b), 6)) +
                   (node.shape.isNumber() ? "" : fmt::format(" in entry {}", entry + 1));
        }
        id = node.op == Op::If && !spoilt(a) ? (valueOf(a) != 0 ? b : c) : *input;
        entry = entryOf(id);
    }
    return "";
}

std::string whyUndefinedAt(const Formula& formula, std::span<const NodeId> slopes, const Position& position) {
    const Evaluation values(formula, position);
    if (const std::string culprit = values.culprit(formula.root); !culprit.empty())
        return culprit + " has no finite value";
    for (const NodeId slope : slopes) {
        const std::string culprit = values.culprit(slope);
        if (!culprit.empty()) return "in the gradient, " + culprit + " has no finite value";
    }
    return "";
}

}  // namespace sodalab
