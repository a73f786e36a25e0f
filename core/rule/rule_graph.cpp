#include "core/rule/rule_graph.h"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/formula/algebra.h"
#include "core/rule/rule_lowering.h"
#include "core/support/limits.h"
#include "core/support/numbers.h"

namespace sodalab {
namespace {

using Action = RuleGraph::Action;

constexpr auto givenNames = std::to_array<std::string_view>({"t", "k", "count", "eta_x", "eta_y"});  // as in Cell
constexpr auto constantNames = std::to_array<std::string_view>({"w", "ell", "mu", "kappa", "pi", "e", "I"});

struct NameShape {
    ArrayShape shape;
    bool isRow = false;
};

/// Names that begin as a number and later hold an array, as after m = 0. Each is found by one failed attempt.
using Widenings = std::map<std::string, NameShape>;
struct Widened {};

class GraphBuilder {
public:
    GraphBuilder(const RuleInputs& inputs, Widenings& widenings) : inputs_(inputs), widenings_(widenings) {}

    RuleGraph run() {
        std::array<std::vector<Statement>, 3> texts;
        for (std::size_t i = 0; i < texts.size(); ++i)
            texts[i] = statementsOf(inputs_.algorithm->spec.*ruleTexts[i].text, ruleTexts[i].key);
        if (texts[2].empty())
            throw RuleError({.block = "rule", .text = ""}, {},
                            "the rule is empty; write a line such as x = x - eta_x*grad_x(x, y)");
        declare(texts);
        for (std::size_t i = 0; i < texts.size(); ++i) addBlock(texts[i], i);
        addBlock({}, texts.size());
        return std::move(r_);
    }

private:
    struct Kept {
        std::size_t cell;
        Operand leaf;
    };

    Kept addCell(NameShape layout, bool isSteady = false) {
        const std::size_t cell = r_.cells.size();
        r_.cells.push_back({layout.shape, depth_, cell, false, isSteady});
        return {cell, {g_.leaf(isSteady ? Op::Source : Op::X, cell, layout.shape), {}, layout.isRow}};
    }

    void declare(const std::array<std::vector<Statement>, 3>& texts) {
        for (int cell = 0; cell <= static_cast<int>(Cell::Y); ++cell) {
            const bool isPlayers = cell >= static_cast<int>(Cell::SlopeX);
            const Kept kept = addCell({isPlayers ? lowering_.shapeOfPlayer(cell % 2 == 0) : ArrayShape()}, cell == 0);
            if (cell < std::ssize(givenNames)) given_[std::string(givenNames[cell])] = kept.leaf;
            if (cell >= static_cast<int>(Cell::X)) memory_[cell % 2 == 0 ? "x" : "y"] = kept;
        }
        r_.state = {static_cast<std::size_t>(Cell::X), static_cast<std::size_t>(Cell::Y)};
        for (const auto& [name, value] : inputs_.numbers) given_[name] = {g_.constant(value)};
        given_.insert({{"pi", {g_.constant(std::numbers::pi)}},
                       {"e", {g_.constant(std::numbers::e)}},
                       {"I", {lowering_.identity}}});

        vocabulary_.adviceOnUnknown = "assign it in an earlier line or in start, or add it to the method's params";
        vocabulary_.names = {constantNames.begin(), constantNames.end()};
        vocabulary_.arrays = {"x", "y"};
        for (const auto& name : given_) vocabulary_.names.insert(name.first);
        for (const std::vector<Statement>& text : texts) {
            for (const Statement& statement : text) {
                for (const auto& [name, span] : statement.names) {
                    if (given_.contains(name) ||
                        (isTakenInRules(name) && (statement.kind == Statement::Kind::For || !memory_.contains(name))))
                        throw RuleError(
                            statement, span,
                            fmt::format("{} has a meaning already, and cannot be assigned; choose another name",
                                        statement.at(span)));
                    vocabulary_.arrays.insert(name);
                    if (&text == &texts[2]) changedByRule_.insert(name);
                }
            }
        }
        vocabulary_.names.insert(vocabulary_.arrays.begin(), vocabulary_.arrays.end());
    }

    Operand lookUp(const Syntax& name) {
        if (given_.contains(name.name)) return given_.at(name.name);
        if (name.name == "y" && inputs_.y.size == 0) return {g_.constant(0)};
        if (values_.contains(name.name)) return read(values_.at(name.name));
        if (isTakenInRules(name.name))
            throw FormulaError(name.span, name.name + " is unknown for a network; write a number in its place");
        throw FormulaError(
            name.span,
            fmt::format(
                "{0} has no value yet. To keep it from one iteration to the next, begin it in start, as with {0} = 0",
                name.name),
            name.name);
    }

    Operand read(const Operand& value) {
        const Node node = g_[value.id];
        if (node.op == Op::X || node.op == Op::Source) r_.cells[node.index()].isRead = true;
        return value;
    }

    /// The value in the shape of the cell that keeps the name.
    Operand fitted(const std::string& name, const Operand& value, const Operand& kept, const std::string& key) {
        const ArrayShape shape = g_.shapeOf(kept.id);
        if (name == "y" && inputs_.y.size == 0) return {g_.constant(0)};
        if (g_.isNumber(value.id)) return {lowering_.widened(value.id, shape), {}, kept.isRow};
        if (lowering_.shapeOf(value) == lowering_.shapeOf(kept)) return value;
        if (shape.isNumber() && name != "x" && name != "y") {
            if (widenings_.size() == limits::ruleNames)
                throw FormulaError(value.span,
                                   "the rule is past the limit of 32 names that begin as a number and become an array; "
                                   "give them their shapes at first, as with m = 0*x");
            widenings_[key] = {g_.shapeOf(value.id), value.isRow};
            throw Widened();
        }
        throw FormulaError(value.span,
                           fmt::format("{} is {}, and this is {}; make the shapes agree", name,
                                       shapeText(lowering_.shapeOf(kept)), shapeText(lowering_.shapeOf(value))));
    }

    NameShape layoutOf(const std::string& key, const Operand& value) const {
        return widenings_.contains(key) ? widenings_.at(key) : NameShape{g_.shapeOf(value.id), value.isRow};
    }

    /// Reads the line's formulas, all before any name changes.
    std::vector<Operand> addLine(const Statement& statement) {
        RuleLine line{statement};
        std::vector<Operand> values;
        values.reserve(statement.formulas.size());
        for (const Span span : statement.formulas)
            values.push_back(lowering_.read(statement.alone(span), vocabulary_, line.formulas.emplace_back()));
        r_.lines.push_back(std::move(line));
        return values;
    }

    Action assignment(const Statement& statement) {
        const std::vector<Operand> values = addLine(statement);
        for (std::size_t i = 0; i < values.size(); ++i) {
            const auto& [name, span] = statement.names[i];
            if (counters_.contains(name))
                throw FormulaError(span, fmt::format("{} counts the passes of its loop; choose another name", name));
            const auto keeper = keepers_.find(name);
            values_[name] = keeper == keepers_.end()
                                ? values[i]
                                : fitted(name, values[i], keeper->second.first, keeper->second.second);
            r_.lines.back().values.push_back(values_[name].id);
        }
        return {Action::Kind::Line, static_cast<int>(r_.lines.size()) - 1, r_.lines.back().values};
    }

    /// Returns its passes, as far as they are known now.
    double checkCounts(const Statement& statement, const std::vector<Operand>& counts) const {
        for (const Operand& count : counts) {
            if (!g_.isNumber(count.id) || g_.dependsOn(count.id, depends::onPoint))
                throw FormulaError(
                    count.span,
                    "a loop's count must be a number that is known when the round opens; use t, w or a parameter");
        }
        const auto& [name, span] = statement.names[0];
        if (values_.contains(name))
            throw FormulaError(span, fmt::format("{} is in use; count with another name", name));
        if (!g_.isConstant(counts[0].id) || !g_.isConstant(counts[1].id)) return 1;
        const auto [first, last] = std::pair(g_[counts[0].id].value, g_[counts[1].id].value);
        const std::string fault = faultOfLoop(first, last, passes_);
        if (!fault.empty()) throw FormulaError(counts[0].span.through(counts[1].span), fault);
        return std::max(1.0, last - first + 1);
    }

    /// Each name that the body assigns is kept in a cell, which it reads as a pass begins and writes as it ends.
    void addLoop(std::span<const Statement> loop, std::vector<Action>& actions) {
        const Statement& head = loop.front();
        const std::vector<Operand> counts = addLine(head);
        const int line = static_cast<int>(r_.lines.size()) - 1;
        const std::string& counter = head.names[0].first;
        const double around = std::exchange(passes_, passes_ * checkCounts(head, counts));
        const auto outerKeepers = keepers_;
        r_.lines.back().values = {counts[1].id};
        std::set<std::string> assigned;
        for (const Statement& statement : loop) {
            if (statement.kind != Statement::Kind::Assignment) continue;
            for (const auto& name : statement.names) assigned.insert(name.first);
        }

        ++depth_;
        Action entry{Action::Kind::Store, line};
        std::map<std::string, Kept> kept;
        for (const std::string& name : assigned) {
            if (!values_.contains(name)) continue;
            const std::string key =
                keepers_.contains(name) ? keepers_.at(name).second : fmt::format("{} {}", name, line);
            const Operand before = read(values_.at(name));
            const Kept& cell = kept[name] = addCell(layoutOf(key, before));
            entry.values.push_back(lowering_.widened(before.id, g_.shapeOf(cell.leaf.id)));
            entry.cells.push_back(cell.cell);
            values_[name] = cell.leaf;
            keepers_[name] = {cell.leaf, key};
            r_.cells[cell.cell].isRead = true;
        }
        const Kept count = addCell({});
        values_[counter] = count.leaf;
        counters_.insert(counter);
        Action passes{Action::Kind::Loop, line, {counts[0].id, counts[1].id}, {count.cell}, actionsOf(loop.subspan(1))};
        counters_.erase(counter);
        --depth_;

        Action exit{Action::Kind::Store, line};
        for (const std::string& name : assigned) {
            if (!values_.contains(name)) continue;  // it was an inner loop's counter too
            const Operand last = read(values_.at(name));
            const NameShape layout{g_.shapeOf(last.id), last.isRow};
            const Kept after =
                addCell(kept.contains(name) ? NameShape{g_.shapeOf(kept.at(name).leaf.id), last.isRow} : layout);
            if (kept.contains(name)) {
                r_.cells[after.cell].home = kept.at(name).cell;
            } else {  // it has no value after a loop of no pass
                entry.values.push_back(g_.spread(g_.make(Op::Divide, g_.constant(0), g_.constant(0)), layout.shape));
                entry.cells.push_back(after.cell);
            }
            exit.values.push_back(g_.spread(last.id, g_.shapeOf(after.leaf.id)));
            exit.cells.push_back(r_.cells[after.cell].home);
            values_[name] = after.leaf;
        }
        values_.erase(counter);
        keepers_ = outerKeepers;
        passes_ = around;
        passes.body.push_back(std::move(exit));
        actions.push_back(std::move(entry));
        actions.push_back(std::move(passes));
    }

    std::vector<Action> actionsOf(std::span<const Statement> statements) {
        std::vector<Action> actions;
        for (auto statement = statements.begin(); statement != statements.end(); ++statement) {
            const Statement& head = *statement;
            try {
                if (head.kind == Statement::Kind::Assignment) {
                    actions.push_back(assignment(head));
                    continue;
                }
                const auto end = std::ranges::find(statement + 1, statements.end(), head.depth, &Statement::depth);
                addLoop({std::exchange(statement, end), end}, actions);
            } catch (const RuleError&) {
                throw;
            } catch (const FormulaError& error) {
                throw RuleError(head, error);
            }
        }
        return actions;
    }

    /// ‖point − P(point + step·slope)‖²/step², with the arithmetic of Learner's.
    NodeId movedSquared(bool ofX, NodeId point, NodeId slope) {
        const NodeId step = given_.at(ofX ? "eta_x" : "eta_y").id;
        const NodeId target = g_.make(ofX ? Op::Subtract : Op::Add, point, g_.make(Op::Multiply, step, slope));
        const NodeId probe = lowering_.projected(ofX, target);
        const NodeId moved = probe == target ? slope
                                             : g_.make(Op::If, g_.make(Op::Equal, probe, target), slope,
                                                       g_.make(Op::Divide, g_.make(Op::Subtract, point, probe), step));
        return dotOf(g_, moved, moved);
    }

    bool isProjected(NodeId point, bool ofX) const {
        return g_[point].op == Op::External && askOf(g_[point]) == (ofX ? Ask::ProjectX : Ask::ProjectY);
    }

    NodeId excessOf(bool ofX, NodeId point) {
        const RuleSide& side = ofX ? inputs_.x : inputs_.y;
        if (!side.confines || isProjected(point, ofX)) return g_.constant(0);
        const NodeId apart = g_.make(Op::Abs, g_.make(Op::Subtract, point, lowering_.projected(ofX, point)));
        return g_.make(Op::Subtract, g_.isNumber(apart) ? apart : g_.makeShaped(Op::Largest, {}, apart),
                       g_.constant(side.slack));
    }

    NodeId slopeAt(bool inX, NodeId x, NodeId y) {
        if (inputs_.y.size == 0) y = g_.constant(0);
        if (!inX && inputs_.y.size == 0) return y;
        return lowering_.ask(inX ? Ask::GradientX : Ask::GradientY, lowering_.shapeOfPlayer(inX), x, y);
    }

    void addTest(Action& store, bool endsIteration) {
        const auto put = [&](Cell cell, NodeId value) {
            store.cells.push_back(static_cast<std::size_t>(cell));
            store.values.push_back(value);
        };
        const NodeId x = values_.at("x").id;
        const NodeId y = values_.at("y").id;
        const NodeId inX = slopeAt(true, x, y);
        NodeId slopes = sumOf(g_, inX);
        put(Cell::SlopeX, inX);
        put(Cell::StopX, movedSquared(true, x, inX));
        if (inputs_.y.size > 0) {
            const NodeId inY = slopeAt(false, x, y);
            put(Cell::SlopeY, inY);
            slopes = g_.make(Op::Add, slopes, sumOf(g_, inY));
            if (given_.contains("kappa")) {
                const NodeId kappa = given_.at("kappa").id;
                put(Cell::StopY,
                    g_.make(Op::Multiply, kappa, g_.make(Op::Multiply, kappa, movedSquared(false, y, inY))));
            }
        }
        put(Cell::Health, g_.make(Op::Add, dotOf(g_, x, x), g_.make(Op::Subtract, slopes, slopes)));
        if (!endsIteration) return;
        for (const bool ofX : {true, false}) {
            const NodeId point = ofX ? x : y;
            if (const NodeId excess = excessOf(ofX, point); !g_.isConstant(excess))
                put(ofX ? Cell::OutsideX : Cell::OutsideY, excess);
            r_.aims[ofX ? 0 : 1] = isProjected(point, ofX) ? g_[point].operands[0] : point;
        }
        r_.standingSlopes = {slopeAt(true, memory_.at("x").leaf.id, memory_.at("y").leaf.id),
                             slopeAt(false, memory_.at("x").leaf.id, memory_.at("y").leaf.id)};
        r_.movesAtOnce = x == memory_.at("x").leaf.id || !std::ranges::binary_search(g_.reachableFrom(y), x);
    }

    void addBlock(const std::vector<Statement>& statements, std::size_t block) {
        values_.clear();
        keepers_.clear();
        for (const auto& [name, kept] : memory_) {
            values_[name] = kept.leaf;
            keepers_[name] = {kept.leaf, name};
        }
        std::vector<Action>& actions = r_.blocks[block] = actionsOf(statements);
        Action store{Action::Kind::Store};
        for (const auto& [name, value] : values_) {
            if (block == 0 && !memory_.contains(name)) {
                memory_[name] = addCell(layoutOf(name, value), !changedByRule_.contains(name));
                r_.state.push_back(memory_.at(name).cell);
            }
            if (!memory_.contains(name)) continue;
            const Kept& kept = memory_.at(name);
            store.values.push_back(lowering_.widened(read(value).id, g_.shapeOf(kept.leaf.id)));
            store.cells.push_back(kept.cell);
        }
        if (block > 0) addTest(store, block == 2);
        actions.push_back(std::move(store));
    }

    const RuleInputs& inputs_;
    Widenings& widenings_;
    RuleGraph r_;
    Graph& g_ = r_.formula.graph;
    RuleLowering lowering_{r_.formula, &inputs_, [this](const Syntax& name) { return lookUp(name); }};
    Vocabulary vocabulary_;
    std::map<std::string, Operand> given_;
    std::map<std::string, Kept> memory_;
    std::map<std::string, Operand> values_;
    std::map<std::string, std::pair<Operand, std::string>>
        keepers_;  // each name's cell, and its key among the widenings
    std::set<std::string> changedByRule_;
    std::set<std::string> counters_;
    int depth_ = 0;
    double passes_ = 1;
};

}  // namespace

RuleGraph graphOf(const RuleInputs& inputs) {
    for (Widenings widenings;;) {
        try {
            return GraphBuilder(inputs, widenings).run();
        } catch (const Widened&) {
            continue;
        }
    }
}

bool isTakenInRules(const std::string& name) {
    return name == "x" || name == "y" || name == "for" || name == "to" || name == "end" ||
           std::ranges::count(givenNames, name) + std::ranges::count(constantNames, name) > 0 ||
           findFunction(name) != nullptr;
}

std::string faultOfLoop(double first, double last, double around) {
    for (const double count : {first, last}) {
        if (!(count == std::floor(count) && std::abs(count) < 1e15))
            return fmt::format("a loop counts in whole numbers, and this one has {}; round it with floor or ceil",
                               roundedText(count));
    }
    if ((last - first + 1) * around <= limits::loopPasses) return "";
    return "with the loops around it, this one is past the limit of 100,000 passes; use fewer";
}

}  // namespace sodalab
