#include "core/rule/rule_program.h"

#include "core/tape/registers.h"

namespace sodalab {
namespace {

class StepWriter {
public:
    StepWriter(const RuleInputs& inputs, bool traced) : inputs_(inputs), r_(graphOf(inputs)), traced_(traced) {}

    RuleProgram run() {
        p_.name = inputs_.algorithm->spec.name;
        for (const RuleGraph::Slot& cell : r_.cells)
            p_.cells.push_back(cell.home == p_.cells.size() ? room(cell.shape) : p_.cells[cell.home]);
        for (const std::size_t cell : r_.state) {
            p_.state.push_back(p_.cells[cell]);
            if (r_.cells[cell].isSteady) p_.steady.push_back(p_.cells[cell]);
        }
        for (const RuleGraph::Slot& cell : r_.cells) {
            if (cell.isRead) r_.cells[cell.home].isRead = true;
        }
        p_.blocks.resize(r_.blocks.size());
        p_.shown.resize(traced_ ? r_.lines.size() : 0);
        for (std::size_t block = 0; block < r_.blocks.size(); ++block) writeBlock(block);
        p_.lines = std::move(r_.lines);
        p_.movesAtOnce = r_.movesAtOnce;
        return std::move(p_);
    }

private:
    using Action = RuleGraph::Action;

    Place room(ArrayShape shape) {
        if (!shape.isNumber()) p_.memorySize = groupsFor(p_.memorySize) * laneGroup;
        const Place place{p_.memorySize, shape.size()};
        p_.memorySize += shape.isNumber() ? 1 : groupsFor(shape.size()) * laneGroup;
        return place;
    }

    /// A name that a loop leaves behind is stored only if something reads it.
    bool isWanted(std::size_t cell) const {
        return r_.cells[cell].isRead || cell <= static_cast<std::size_t>(Cell::Y) ||
               std::ranges::count(r_.state, cell) > 0;
    }

    bool isWholeHessian(NodeId id) const {
        return g_[id].op == Op::External && askOf(g_[id]) >= Ask::Hessian && askOf(g_[id]) < Ask::HessianTimes;
    }

    /// A named Hessian block is left until it is used, since products with it do not need it whole.
    std::vector<NodeId> rootsOf(const Action& action) const {
        std::vector<NodeId> roots;
        for (std::size_t i = 0; i < action.values.size(); ++i) {
            const bool idle = action.kind == Action::Kind::Store ? !isWanted(action.cells[i])
                                                                 : isWholeHessian(action.values[i]) && !traced_;
            if (!idle) roots.push_back(action.values[i]);
        }
        return roots;
    }

    void collectRoots(const std::vector<Action>& actions, std::vector<NodeId>& roots) const {
        for (const Action& action : actions) {
            std::ranges::copy(rootsOf(action), std::back_inserter(roots));
            collectRoots(action.body, roots);
        }
    }

    void writeBlock(std::size_t block) {
        places_.assign(g_.size(), {});
        depths_.assign(g_.size(), 0);
        isMet_.assign(g_.size(), false);
        std::vector<NodeId> roots;
        collectRoots(r_.blocks[block], roots);
        gradients_.clear();
        for (const NodeId id : g_.reachableFrom(roots)) {
            if (g_[id].op == Op::External && askOf(g_[id]) <= Ask::OneGradientY)
                gradients_[{askOf(g_[id]), g_[id].operands}] = id;
        }
        if (block == RuleProgram::iteration) {
            places_[r_.standingSlopes[0]] = p_[Cell::SlopeX];
            if (inputs_.y.size > 0) places_[r_.standingSlopes[1]] = p_[Cell::SlopeY];
        }
        open_ = {block};
        write(r_.blocks[block]);
    }

    void write(const std::vector<Action>& actions) {
        for (const Action& action : actions) {
            line_ = action.line;
            for (const NodeId id : g_.reachableFrom(rootsOf(action))) meet(id);
            if (traced_ && action.kind != Action::Kind::Store) {
                for (const NodeId value : r_.lines[action.line].values) p_.shown[action.line].push_back(copyOf(value));
            }
            if (action.kind == Action::Kind::Store) store(action);
            if (action.kind != Action::Kind::Loop) continue;
            const RuleStep loop{.kind = RuleStep::Kind::Loop,
                                .line = line_,
                                .out = p_.cells[action.cells[0]],
                                .in = {places_[action.values[0]], places_[action.values[1]]},
                                .body = p_.blocks.size()};
            p_.blocks.emplace_back();
            open_.push_back(loop.body);
            write(action.body);
            open_.pop_back();
            p_.blocks[open_.back()].steps.push_back(loop);
        }
    }

    void copy(Place from, Place to) {
        p_.blocks[open_.back()].steps.push_back({RuleStep::Kind::Copy, line_, to, {from}});
    }

    Place copyOf(NodeId value) {
        const Place place = room(g_.shapeOf(value));
        copy(places_[value], place);
        return place;
    }

    /// All at once: a value that lies in one of the cells is set aside first.
    void store(const Action& action) {
        if (traced_ && action.line < 0 && open_[0] == RuleProgram::iteration)
            p_.aims = {copyOf(r_.aims[0]), copyOf(r_.aims[1])};
        std::vector<std::pair<Place, Place>> moves;
        for (std::size_t i = 0; i < action.values.size(); ++i) {
            const Place from = places_[action.values[i]];
            const Place to = p_.cells[action.cells[i]];
            if (!isWanted(action.cells[i]) || from == to) continue;
            const bool isOverwritten =
                std::ranges::any_of(action.cells, [&](std::size_t cell) { return p_.cells[cell] == from; });
            moves.emplace_back(isOverwritten ? copyOf(action.values[i]) : from, to);
        }
        for (const auto& [from, to] : moves) copy(from, to);
    }

    /// A value is computed in the outermost loop that changes none of its operands.
    void meet(NodeId id) {
        if (isMet_[id]) return;
        isMet_[id] = true;
        const Node node = g_[id];
        if (node.inputs().empty()) return placeLeaf(id);
        for (const NodeId input : node.inputs()) depths_[id] = std::max(depths_[id], depths_[input]);
        RuleBlock& block = p_.blocks[open_.at(depths_[id])];
        if (node.op == Op::External && line_ >= 0) charge(node, block);
        if (places_[id].size > 0) return;
        RuleStep step{RuleStep::Kind::Compute, line_, places_[id] = room(node.shape)};
        std::ranges::transform(node.inputs(), step.in.begin(), [&](NodeId input) { return places_[input]; });
        if (node.op == Op::Slice) {
            step.kind = RuleStep::Kind::Copy;
            step.in[0] = {step.in[0].offset + node.index(), step.out.size};
        } else if (node.op == Op::External) {
            step.kind = RuleStep::Kind::Question;
            step.ask = askOf(node);
            if (step.ask <= Ask::OneGradientY) pairGradients(node, step);
        } else {
            step.computation = computationOf(id);
        }
        block.steps.push_back(step);
    }

    void placeLeaf(NodeId id) {
        const Node node = g_[id];
        if (node.op == Op::X || node.op == Op::Source) {
            const auto cell = static_cast<Cell>(std::min(node.index(), static_cast<std::size_t>(Cell::Y)));
            if (open_[0] == RuleProgram::iteration && (cell == Cell::Iteration || cell == Cell::Count))
                p_.countsIterations = true;
            places_[id] = p_.cells[node.index()];
            depths_[id] = r_.cells[node.index()].depth;
            return;
        }
        places_[id] = room(node.shape);
        p_.constants.emplace_back(places_[id], node.op == Op::Array
                                                   ? g_.entriesOf(id)
                                                   : std::vector{node.op == Op::Constant ? node.value : 1});
    }

    /// Ruling 9. A gradient of one f_i is counted as it runs, since it costs nothing for i ≤ 0.
    void charge(const Node& node, RuleBlock& block) const {
        const Ask ask = askOf(node);
        if (ask <= Ask::GradientY || ask >= Ask::HessianTimes) {
            ++block.callsOfWindow;
        } else if (ask >= Ask::Hessian) {
            block.callsOfWindow +=
                (static_cast<int>(ask) - static_cast<int>(Ask::Hessian)) % 2 == 0 ? inputs_.x.size : inputs_.y.size;
        }
    }

    /// Both gradients at one point come from one pass through the game.
    void pairGradients(const Node& node, RuleStep& step) {
        const bool inX = static_cast<int>(step.ask) % 2 == 0;
        const auto other =
            gradients_.find({static_cast<Ask>(static_cast<int>(step.ask) + (inX ? 1 : -1)), node.operands});
        if (other != gradients_.end()) step.second = places_[other->second] = room(g_.shapeOf(other->second));
        if (!inX) std::swap(step.out, step.second);
        step.ask = step.ask <= Ask::GradientY ? Ask::GradientX : Ask::OneGradientX;
    }

    ArrayProgram::Step computationOf(NodeId id) const {
        const Node node = g_[id];
        ArrayProgram::Step step{ArrayOperation(g_, id)};
        unsigned wide = 0;
        for (std::size_t k = 0; k < node.inputs().size(); ++k) wide |= g_.isNumber(node.operands[k]) ? 0 : 1U << k;
        if (isEntrywise(node.op) && wide != 0) step.kernel = kernelFor(bestInstructionSet(), node.op, wide);
        const bool isTransposed = node.op == Op::ApplyTransposed || node.op == Op::MatrixProduct;
        step.product =
            productKernelFor(bestInstructionSet(), isTransposed ? ProductKind::Transposed : ProductKind::Plain);
        return step;
    }

    const RuleInputs& inputs_;
    RuleGraph r_;
    const Graph& g_ = r_.formula.graph;
    bool traced_;
    RuleProgram p_;
    std::vector<Place> places_;  // these by node, within one of the first blocks
    std::vector<int> depths_;
    std::vector<bool> isMet_;
    std::map<std::pair<Ask, std::array<NodeId, 3>>, NodeId> gradients_;
    std::vector<std::size_t> open_;  // the block at each depth of loops
    int line_ = -1;
};

}  // namespace

std::shared_ptr<const RuleProgram> compileRule(const RuleInputs& inputs, bool traced) {
    return std::make_shared<const RuleProgram>(StepWriter(inputs, traced).run());
}

}  // namespace sodalab
