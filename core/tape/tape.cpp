#include "core/tape/tape.h"

#include <algorithm>

namespace sodalab {
namespace {

constexpr Slot noSlot = ~Slot{0};

class TapeCompiler {
public:
    TapeCompiler(const Graph& graph, SeriesIndex& series)
        : g_(graph), series_(series), slots_(graph.size(), noSlot), followsMean_(graph.size()) {
        tape_.kinds.assign(4, SlotKind::Point);
        tape_.initial.assign(4, 0);
    }

    Tape run(const std::vector<std::vector<NodeId>>& passes) {
        std::vector<NodeId> roots;
        for (const auto& outputs : passes) roots.insert(roots.end(), outputs.begin(), outputs.end());
        const std::vector<NodeId> all = needed(roots);
        for (const NodeId id : all) assignSlot(id);
        tape_.xStage = stageOf(all, false);
        for (const auto& outputs : passes) {
            Tape::Pass pass{stageOf(needed(outputs), true), {}};
            for (const NodeId output : outputs) pass.outputs.push_back(slots_[output]);
            tape_.passes.push_back(std::move(pass));
        }
        return std::move(tape_);
    }

private:
    SlotKind kindOf(NodeId id) const {
        const bool onPoint = g_.dependsOn(id, depends::onPoint);
        if (g_.isConstant(id)) return SlotKind::Constant;
        if (g_[id].op == Op::Mean && !onPoint) return SlotKind::Tabled;
        if (g_.dependsOn(id, depends::onRound)) return onPoint ? SlotKind::Windowed : SlotKind::Series;
        return SlotKind::Point;
    }

    bool isComputed(NodeId id) const { return operandCount(g_[id].op) > 0 && kindOf(id) >= SlotKind::Point; }

    /// As Graph::reachableFrom, but it stops at what the tables hold.
    std::vector<NodeId> needed(const std::vector<NodeId>& roots) const {
        std::vector<bool> marked(g_.size());
        for (const NodeId root : roots) marked[root] = true;
        std::vector<NodeId> order;
        for (auto id = static_cast<NodeId>(g_.size()); id-- > 0;) {
            if (!marked[id]) continue;
            order.push_back(id);
            if (!isComputed(id)) continue;
            const Node node = g_[id];
            for (const NodeId input : node.inputs()) marked[input] = true;
        }
        std::ranges::reverse(order);
        return order;
    }

    void assignSlot(NodeId id) {
        const Node node = g_[id];
        if (node.op == Op::X || node.op == Op::Y) {
            slots_[id] = (node.op == Op::X ? Tape::xSlot : Tape::ySlot) + static_cast<Slot>(node.index());
            return;
        }
        const SlotKind kind = kindOf(id);
        const auto slot = slots_[id] = static_cast<Slot>(tape_.kinds.size());
        tape_.kinds.push_back(kind);
        tape_.initial.push_back(kind == SlotKind::Constant ? node.value : 0);
        if (kind == SlotKind::Series) tape_.series.push_back({slot, series_.columnOf(id)});
        if (kind == SlotKind::Tabled) tape_.tabled.push_back({slot, series_.columnOf(node.operands[0])});
        followsMean_[id] = kind == SlotKind::Point &&
                           (node.op == Op::Mean ||
                            std::ranges::any_of(node.inputs(), [&](NodeId input) { return followsMean_[input]; }));
    }

    Instruction instruction(NodeId id) const {
        const Node node = g_[id];
        Instruction result{node.op, slots_[id], {}};
        for (std::size_t i = 0; i < node.inputs().size(); ++i) result.in.at(i) = slots_[node.operands.at(i)];
        return result;
    }

    Stage stageOf(const std::vector<NodeId>& nodes, bool onY) const {
        Stage stage;
        std::vector<NodeId> averaged;
        for (const NodeId id : nodes) {
            if (!isComputed(id) || g_.dependsOn(id, depends::onY) != onY) continue;
            if (g_[id].op == Op::Mean) {
                stage.means.push_back(instruction(id));
                averaged.push_back(g_[id].operands[0]);
            } else if (kindOf(id) == SlotKind::Windowed) {
                stage.windowShared.push_back(instruction(id));
            } else {
                (followsMean_[id] ? stage.after : stage.before).push_back(instruction(id));
            }
        }
        for (const NodeId id : needed(averaged)) {
            if (kindOf(id) == SlotKind::Windowed) stage.windowAlone.push_back(instruction(id));
        }
        return stage;
    }

    const Graph& g_;
    SeriesIndex& series_;
    Tape tape_;
    std::vector<Slot> slots_;
    std::vector<bool> followsMean_;
};

}  // namespace

std::size_t SeriesIndex::columnOf(NodeId node) {
    const auto [entry, added] = columns.try_emplace(node, nodes.size());
    if (added) nodes.push_back(node);
    return entry->second;
}

Tape compileTape(const Graph& graph, const std::vector<std::vector<NodeId>>& passes, SeriesIndex& series) {
    return TapeCompiler(graph, series).run(passes);
}

}  // namespace sodalab
