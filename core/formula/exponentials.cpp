#include "core/formula/exponentials.h"
#include "core/formula/algebra.h"

#include <algorithm>
#include <numbers>
#include <optional>

namespace sodalab {
namespace {

/// factor·exp(exponent)
struct Scaled {
    NodeId factor;
    NodeId exponent;
};

/// A sum of these, each with a positive constant as its factor.
using Terms = std::vector<Scaled>;

class Rewriter {
public:
    explicit Rewriter(Graph& graph) : g_(graph), zero_(graph.constant(0)), one_(graph.constant(1)) {}

    NodeId run(NodeId root) {
        std::vector<NodeId> result(g_.size());
        for (const NodeId id : g_.reachableFrom(root)) {
            const Node node = g_[id];
            std::array<NodeId, 3> operands{};
            std::ranges::transform(node.inputs(), operands.begin(), [&](NodeId input) { return result[input]; });
            result[id] = node.inputs().empty() ? id : g_.spread(rewrite(remade(g_, node, operands)), node.shape);
        }
        return result[root];
    }

private:
    bool isPositive(NodeId id) const { return g_.isConstant(id) && g_[id].value > 0; }
    bool isPlain(Scaled scaled) const { return g_.equals(scaled.exponent, 0); }
    NodeId add(NodeId a, NodeId b) { return g_.make(Op::Add, a, b); }
    NodeId negate(NodeId a) { return g_.equals(a, 0) ? a : g_.make(Op::Negate, a); }
    NodeId subtract(NodeId a, NodeId b) { return add(a, negate(b)); }
    NodeId multiply(NodeId a, NodeId b) { return g_.make(Op::Multiply, a, b); }
    NodeId logOf(Scaled scaled) { return add(g_.make(Op::Log, scaled.factor), scaled.exponent); }
    NodeId logSigmoid(NodeId a) { return negate(g_.make(Op::Softplus, negate(a))); }

    NodeId rewrite(NodeId id) {
        constexpr int mostVisits = 500;  // bounds the stack, and keeps the work linear in the formula's length
        visitsLeft_ = mostVisits;
        metSum_ = false;
        const Node node = g_[id];
        const NodeId a = node.operands[0];
        const NodeId b = node.operands[1];
        if (node.dependence == 0) return id;
        switch (node.op) {
            case Op::Log: return logarithm(a, 1).value_or(id);
            case Op::Log2: return logarithm(a, std::numbers::log2e).value_or(id);
            case Op::Log10: return logarithm(a, std::numbers::log10e).value_or(id);
            case Op::Log1p: return logarithm(add(one_, a), 1).value_or(id);
            case Op::Divide: return quotient(a, b).value_or(id);
            case Op::Power: {
                const Scaled power = g_.isConstant(b) && g_[b].value < 0 ? split(id) : Scaled{id, zero_};
                return metSum_ && !isPlain(power) ? multiply(power.factor, g_.make(Op::Exp, power.exponent)) : id;
            }
            default: return id;
        }
    }

    std::optional<NodeId> logarithm(NodeId argument, double scale) {
        const Scaled scaled = split(argument, true);
        return isPlain(scaled) ? std::nullopt : std::optional(multiply(g_.constant(scale), logOf(scaled)));
    }

    std::optional<NodeId> quotient(NodeId numerator, NodeId divisor) {
        if (const Terms terms = termsOf(divisor); terms.size() > 1) return share(numerator, terms);
        const Scaled scaled = split(divisor);
        if (!metSum_ || isPlain(scaled)) return std::nullopt;
        return g_.make(Op::Divide, share(numerator, {{one_, scaled.exponent}}), scaled.factor);
    }

    /// Takes the exponentials out of a product. Under a logarithm, a sigmoid is one too, since it may underflow.
    Scaled split(NodeId id, bool underLog = false) {
        const Scaled whole{id, zero_};
        const Node node = g_[id];
        const NodeId a = node.operands[0];
        const NodeId b = node.operands[1];
        if (node.dependence == 0 || --visitsLeft_ < 0) return whole;
        switch (node.op) {
            case Op::Exp: return {one_, a};
            case Op::Sigmoid: return underLog ? Scaled{one_, logSigmoid(a)} : whole;
            case Op::Subtract:
                if (!underLog || !g_.equals(a, 1) || g_[b].op != Op::Sigmoid) return whole;
                return {one_, logSigmoid(negate(g_[b].operands[0]))};
            case Op::Sum:
                if (g_[a].op != Op::Exp) return whole;
                metSum_ = true;
                return {one_, g_.makeShaped(Op::LogSumExp, {}, g_[a].operands[0])};
            case Op::Cosh: metSum_ = true; return {g_.constant(0.5), g_.make(Op::LogAddExp, a, negate(a))};
            case Op::Add: {
                const Terms terms = termsOf(id);
                metSum_ = metSum_ || !terms.empty();
                return terms.empty() ? whole : Scaled{one_, logOfSum(terms)};
            }
            case Op::Negate: {
                const Scaled inner = split(a, underLog);
                return isPlain(inner) ? whole : Scaled{negate(inner.factor), inner.exponent};
            }
            case Op::Multiply:
            case Op::Divide: {
                const Scaled left = split(a, underLog);
                const Scaled right = split(b, underLog);
                if (isPlain(left) && isPlain(right)) return whole;
                return {g_.make(node.op, left.factor, right.factor),
                        add(left.exponent, node.op == Op::Divide ? negate(right.exponent) : right.exponent)};
            }
            case Op::Square: return splitPower(a, g_.constant(2), underLog).value_or(whole);
            case Op::Sqrt: return splitPower(a, g_.constant(0.5), underLog).value_or(whole);
            case Op::Power:
                if (isPositive(a)) return {one_, multiply(g_.make(Op::Log, a), b)};
                return g_.isConstant(b) ? splitPower(a, b, underLog).value_or(whole) : whole;
            default: return whole;
        }
    }

    std::optional<Scaled> splitPower(NodeId base, NodeId power, bool underLog) {
        const Scaled inner = split(base, underLog);
        if (isPlain(inner)) return std::nullopt;
        return Scaled{g_.make(Op::Power, inner.factor, power), multiply(power, inner.exponent)};
    }

    /// Empty unless the node is a sum of positive constants and positive multiples of exponentials.
    Terms termsOf(NodeId sum) {
        Terms terms;
        std::vector<NodeId> waiting = {sum};
        while (g_[sum].op == Op::Add && !waiting.empty()) {
            const NodeId id = waiting.back();
            waiting.pop_back();
            if (g_[id].op == Op::Add && --visitsLeft_ >= 0) {
                waiting.insert(waiting.end(), {g_[id].operands[0], g_[id].operands[1]});
            } else if (!isPositive(terms.emplace_back(split(id)).factor)) {
                return {};
            }
        }
        return terms;
    }

    NodeId logOfSum(const Terms& terms) {
        NodeId sum = logOf(terms.front());
        for (std::size_t i = 1; i < terms.size(); ++i) {
            const NodeId next = logOf(terms[i]);
            const bool softplus = g_.equals(sum, 0) || g_.equals(next, 0);
            sum = softplus ? g_.make(Op::Softplus, add(sum, next)) : g_.make(Op::LogAddExp, sum, next);
        }
        return sum;
    }

    /// numerator/Σ terms. Each exponential of the numerator meets the sum alone, since it may overflow with it.
    NodeId share(NodeId numerator, const Terms& terms) {
        const Node node = g_[numerator];
        const NodeId a = node.operands[0];
        const NodeId b = node.operands[1];
        if ((node.op == Op::Add || node.op == Op::Subtract) && holdsExponential(numerator)) {
            const NodeId left = share(a, terms);
            return g_.make(node.op, left, share(b, terms));
        }
        if (node.op == Op::Multiply) {
            const bool inLeft = holdsExponential(a);
            if (inLeft != holdsExponential(b)) return multiply(inLeft ? b : a, share(inLeft ? a : b, terms));
        }
        const Scaled top = split(numerator);
        const auto own = terms.size() > 1 ? std::ranges::find(terms, top.exponent, &Scaled::exponent) : terms.end();
        const NodeId unit = own == terms.end() ? one_ : own->factor;
        Terms others;
        for (auto term = terms.begin(); term != terms.end(); ++term) {
            if (term != own)
                others.push_back({g_.make(Op::Divide, term->factor, unit), subtract(term->exponent, top.exponent)});
        }
        const NodeId fraction = g_.make(own == terms.end() ? Op::Exp : Op::Sigmoid, negate(logOfSum(others)));
        return multiply(g_.make(Op::Divide, top.factor, unit), fraction);
    }

    /// Whether sums and products lead from the node to an exponential.
    bool holdsExponential(NodeId id) {
        const Node node = g_[id];
        if (node.dependence == 0 || --visitsLeft_ < 0) return false;
        if (node.op == Op::Exp || node.op == Op::Cosh) return true;
        if (node.op == Op::Power) return isPositive(node.operands[0]);
        const bool arithmetic = node.op == Op::Negate || node.op == Op::Square || node.op == Op::Add ||
                                node.op == Op::Subtract || node.op == Op::Multiply;
        return arithmetic && std::ranges::any_of(node.inputs(), [&](NodeId input) { return holdsExponential(input); });
    }

    Graph& g_;
    NodeId zero_;
    NodeId one_;
    int visitsLeft_ = 0;
    bool metSum_ = false;
};

}  // namespace

NodeId withoutOverflow(Graph& graph, NodeId root) {
    return Rewriter(graph).run(root);
}

}  // namespace sodalab
