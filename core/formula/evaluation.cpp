#include "core/formula/evaluation.h"

#include <fmt/core.h>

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
        switch (node.op) {
            case Op::Constant: values_[id] = node.value; break;
            case Op::X: values_[id] = position.x.at(node.index()); break;
            case Op::Y: values_[id] = position.y.at(node.index()); break;
            case Op::Source: values_[id] = formula.sources[node.index()].at(position.t, position.seed); break;
            default: values_[id] = applyOp(node.op, values_[a], values_[b], values_[c]);
        }
    }
}

std::string Evaluation::culprit(NodeId id) const {
    const auto spoilt = [&](NodeId node) { return !std::isfinite(values_[node]); };
    while (spoilt(id)) {
        const Node node = graph_[id];
        const auto [a, b, c] = node.operands;
        const auto inputs = node.inputs();
        const auto input = std::ranges::find_if(inputs, spoilt);
        if (input == inputs.end()) return describe(node.op, roundedText(values_[a], 6), roundedText(values_[b], 6));
        id = node.op == Op::If && !spoilt(a) ? (values_[a] != 0 ? b : c) : *input;
    }
    return "";
}

}  // namespace sodalab
