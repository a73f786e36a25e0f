#include "core/tape/window_mean.h"

#include <algorithm>

namespace sodalab {
namespace {

/// moving·fixed, where only `moving` may depend on the round.
struct Term {
    NodeId moving;
    NodeId fixed;
};
using Terms = std::vector<Term>;

class Separator {
public:
    explicit Separator(Graph& graph) : g_(graph), one_(graph.constant(1)), terms_(graph.size()) {}

    NodeId meanOf(NodeId root) {
        if (g_.equals(root, 0)) return root;
        for (const NodeId id : g_.reachableFrom(root)) terms_[id] = separate(id);
        NodeId sum = g_.constant(0);
        for (const Term& term : terms_[root]) {
            // Mean(1) is min(t, w)/w, since rounds before the first count as zero.
            sum = g_.make(Op::Add, sum, g_.make(Op::Multiply, g_.make(Op::Mean, term.moving), term.fixed));
        }
        return sum;
    }

private:
    bool moves(NodeId id) const { return g_.dependsOn(id, depends::onRound); }
    bool mixes(NodeId id) const { return moves(id) && g_.dependsOn(id, depends::onPoint); }
    Term asOneTerm(NodeId id) const { return terms_[id].size() == 1 ? terms_[id].front() : Term{id, one_}; }

    Terms separate(NodeId id) {
        constexpr std::size_t mostTerms = 64;  // keeps the work linear in the formula's length
        if (!moves(id)) return {{one_, id}};
        Terms terms = mixes(id) ? separateMixed(g_[id]) : Terms{};
        return terms.empty() || terms.size() > mostTerms ? Terms{{id, one_}} : terms;
    }

    Terms separateMixed(const Node& node) {
        const NodeId a = node.operands[0];
        const NodeId b = node.operands[1];
        switch (node.op) {
            case Op::Negate: return combine(Op::Subtract, {}, terms_[a]);
            case Op::Add:
            case Op::Subtract: return combine(node.op, terms_[a], terms_[b]);
            case Op::Square: return product(Op::Multiply, a, a);
            case Op::Multiply: return mixes(a) ? product(node.op, a, b) : product(node.op, b, a);
            case Op::Divide: return product(node.op, a, b);
            case Op::Sin:
            case Op::Cos: return wave(node.op, terms_[a]);
            default: return {};
        }
    }

    /// sin(a + g) = cos a·sin g + sin a·cos g, and cos(a + g) likewise, for a in t alone and g free of it.
    Terms wave(Op op, const Terms& angle) {
        NodeId a = g_.constant(0);
        NodeId g = a;
        for (const Term& term : angle) {
            const NodeId part = g_.make(Op::Multiply, term.moving, term.fixed);
            if (mixes(part)) return {};
            NodeId& sum = g_.dependsOn(part, depends::onPoint) ? g : a;
            sum = g_.make(Op::Add, sum, part);
        }
        const NodeId sine = g_.make(Op::Sin, g);
        const NodeId cosine = g_.make(Op::Cos, g);
        return {{g_.make(Op::Cos, a), op == Op::Sin ? sine : cosine},
                {g_.make(Op::Sin, a), op == Op::Sin ? cosine : g_.make(Op::Negate, sine)}};
    }

    Terms combine(Op op, Terms sum, const Terms& more) {
        for (const Term& term : more) {
            const auto like = std::ranges::find(sum, term.moving, &Term::moving);
            if (like != sum.end()) {
                like->fixed = g_.make(op, like->fixed, term.fixed);
            } else {
                sum.push_back({term.moving, op == Op::Add ? term.fixed : g_.make(Op::Negate, term.fixed)});
            }
        }
        return sum;
    }

    /// Two sums are never multiplied out: x² − 2ax + a² would lose the digits that (x − a)² keeps.
    Terms product(Op op, NodeId a, NodeId b) {
        const Term factor = op == Op::Divide && mixes(b) ? Term{b, one_} : asOneTerm(b);
        Terms terms = mixes(b) ? Terms{asOneTerm(a)} : terms_[a];
        for (Term& term : terms) {
            term = {g_.make(op, term.moving, factor.moving), g_.make(op, term.fixed, factor.fixed)};
        }
        return terms;
    }

    Graph& g_;
    NodeId one_;
    std::vector<Terms> terms_;
};

}  // namespace

NodeId windowMean(Graph& graph, NodeId root) {
    return Separator(graph).meanOf(root);
}

}  // namespace sodalab
