#include "core/tape/array_program.h"

#include <fmt/core.h>

#include "core/formula/op_math.h"
#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/tape/registers.h"

namespace sodalab {
namespace {

/// Takes room from the end of a memory of this size.
std::size_t takeRoom(std::size_t& size, std::size_t count) {
    constexpr std::size_t mostNumbers = 20'000'000;
    const std::size_t offset = std::exchange(size, size + groupsFor(count) * laneGroup);
    if (size <= mostNumbers) return offset;
    throw InputError("game.f",
                     "with its derivatives it holds more than the limit of 20,000,000 numbers at once; use "
                     "fewer or smaller matrices");
}

}  // namespace

void ArrayProgram::Step::run(double* result, const double* a, const double* b, const double* c) const {
    const auto [rows, columns] = operation.operands[0];
    switch (operation.op) {
        case Op::Slice: return;  // its slot lies within its operand's
        case Op::Dot: return product(result, a, b, 1, operation.operands[0].size());
        case Op::Apply:
        case Op::ApplyTransposed: return product(result, a, b, rows, columns);
        case Op::MatrixProduct:
            for (int i = 0; i < rows; ++i)
                product(result + i * operation.shape.columns, b, a + i * columns, columns, operation.shape.columns);
            return;
        default: break;
    }
    if (!isEntrywise(operation.op)) return operation.apply(result, a, b, c);
    if (!operation.shape.isNumber()) return kernel(result, a, b, c, groupsFor(operation.shape.size()));
    *result = applyOp(operation.op, *a, *b, *c);
}

ArrayProgram::ArrayProgram(const Formula& formula, const std::vector<std::vector<NodeId>>& passes,
                           std::array<int, 2> dimensions, int rounds, std::uint64_t seed, const Job& job,
                           InstructionSet set)
    : rounds_(rounds), stepOf_(formula.graph.size()) {
    const auto [m, n] = dimensions;
    inputs_ = {takeRoom(memorySize_, m), takeRoom(memorySize_, n + 1), takeRoom(memorySize_, m + n + 1)};
    std::vector<NodeId> roots;
    for (const std::vector<NodeId>& outputs : passes) roots.insert(roots.end(), outputs.begin(), outputs.end());
    for (const NodeId id : formula.graph.reachableFrom(roots)) {
        job.advance(0);
        addStep(formula.graph, id, set);
    }
    for (const std::vector<NodeId>& outputs : passes) addPass(formula.graph, outputs);
    tabulate(formula, seed, job);
}

int ArrayProgram::seriesOf(NodeId id) {
    return seriesNodes_.try_emplace(id, static_cast<int>(seriesNodes_.size())).first->second;
}

void ArrayProgram::addStep(const Graph& graph, NodeId id, InstructionSet set) {
    const Node node = graph[id];
    const std::size_t size = node.shape.size();
    Step step{ArrayOperation(graph, id), node.dependence | (node.op == Op::Mean ? onWindow : 0)};
    unsigned wide = 0;
    for (std::size_t k = 0; k < node.inputs().size(); ++k) {
        const Step& input = steps_[stepOf_[node.operands[k]]];
        step.in[k] = input.out;
        step.changes |= input.changes & onWindow;
        if (size > 1 ? !input.operation.shape.isNumber() : (input.changes & depends::onRound) != 0) wide |= 1U << k;
    }
    if (node.op >= Op::Mean && node.op <= Op::If) step.kernel = kernelFor(set, node.op, wide);
    const bool isSymmetric = node.op == Op::Apply && graph[node.operands[0]].op == Op::Symmetric;
    const bool isTransposed = node.op == Op::ApplyTransposed || node.op == Op::MatrixProduct;
    step.product = productKernelFor(
        set, isSymmetric ? ProductKind::Symmetric : (isTransposed ? ProductKind::Transposed : ProductKind::Plain));
    if (node.op == Op::Mean && node.dependence == 0) step.series = seriesOf(node.operands[0]);

    if (node.op == Op::X || node.op == Op::Y || node.op == Op::Direction) {
        step.out.offset = inputs_[node.op == Op::X ? 0 : (node.op == Op::Y ? 1 : 2)] + node.index();
    } else if (node.op == Op::Slice && node.dependence != depends::onRound) {
        step.out = {step.in[0].offset + node.index(), step.in[0].isConstant};
    } else if (step.changes != 0) {
        step.out.offset = takeRoom(memorySize_, size == 1 && graph.dependsOn(id, depends::onRound) ? lanes : size);
    } else {
        step.out = {takeRoom(constantsSize_, size), true};
        constants_.resize(constantsSize_);
        const auto at = [&](Slot slot) { return constants_.data() + slot.offset; };
        if (node.op == Op::Constant) *at(step.out) = node.value;
        if (node.op == Op::Array) std::ranges::copy(graph.entriesOf(id), at(step.out));
        if (!node.inputs().empty()) step.run(at(step.out), at(step.in[0]), at(step.in[1]), at(step.in[2]));
    }
    stepOf_[id] = steps_.size();
    steps_.push_back(step);
}

void ArrayProgram::addPass(const Graph& graph, const std::vector<NodeId>& outputs) {
    Pass& pass = passes_.emplace_back();
    std::vector<bool> needed(graph.size());
    for (const NodeId id : outputs) {
        needed[id] = true;
        pass.outputs.emplace_back(steps_[stepOf_[id]].out, graph.shapeOf(id).size());
    }
    const std::vector<NodeId> order = graph.reachableFrom(outputs);
    for (const NodeId id : std::vector(order.rbegin(), order.rend())) {
        if (!needed[id]) continue;
        Step& step = steps_[stepOf_[id]];
        const Node node = graph[id];
        if (node.dependence == depends::onRound) step.series = seriesOf(id);
        for (const NodeId input : node.inputs()) needed[input] = needed[input] || step.series < 0;
    }
    std::vector<bool> awaitsLoop(graph.size());
    for (const NodeId id : order) {
        const Node node = graph[id];
        const Step& step = steps_[stepOf_[id]];
        if (!needed[id] || step.changes == 0 || (node.inputs().empty() && step.series < 0)) continue;
        const bool loops = node.op == Op::Mean && step.series < 0;
        awaitsLoop[id] = loops || std::ranges::any_of(node.inputs(), [&](NodeId input) { return awaitsLoop[input]; });
        const bool inBody = graph.dependsOn(id, depends::onRound);
        if (inBody && (!node.shape.isNumber() || (step.series < 0 && !isEntrywise(node.op)))) pass.inLanes = false;
        (inBody ? pass.body : loops ? pass.means : awaitsLoop[id] ? pass.after : pass.before).push_back(stepOf_[id]);
    }
}

std::size_t ArrayProgram::numbersInRound() const {
    std::size_t count = 0;
    for (const auto& [id, table] : seriesNodes_) count += steps_[stepOf_[id]].operation.shape.size();
    return count;
}

void ArrayProgram::tabulate(const Formula& formula, std::uint64_t seed, const Job& job) {
    if (2.0 * sizeof(double) * static_cast<double>(numbersInRound()) * rounds_ > limits::traceBytes) {
        throw InputError("game.f",
                         fmt::format("its {} numbers that change with t, over {} rounds, would pass the limit "
                                     "of 4 GB for a run's trace; use fewer rounds",
                                     numbersInRound(), rounds_));
    }
    std::vector<NodeId> roots;
    series_.resize(seriesNodes_.size());
    for (const auto& [id, table] : seriesNodes_) {
        roots.push_back(id);
        series_[table] = tableOf<double>(formula.graph.shapeOf(id).size() * rounds_, job);
    }
    std::vector<NodeId> order = formula.graph.reachableFrom(roots);
    std::erase_if(order, [&](NodeId id) { return steps_[stepOf_[id]].changes == 0; });
    parallelRanges(rounds_, 1 + static_cast<int>(32'768 / (numbersInRound() + 1)), job, [&](int first, int last) {
        AlignedNumbers memory(memorySize_);
        const auto at = [&](Slot slot) { return (slot.isConstant ? constants_.data() : memory.data()) + slot.offset; };
        for (int row = first; row <= last; ++row) {
            job.advance(0);
            for (const NodeId id : order) {
                const Step& step = steps_[stepOf_[id]];
                const ArrayOperation& operation = step.operation;
                if (operation.op == Op::Source) {
                    formula.sources[formula.graph[id].index()].fill(row + 1, seed,
                                                                    {at(step.out), operation.shape.size()});
                } else if (operation.op == Op::Slice) {
                    operation.apply(at(step.out), at(step.in[0]), nullptr, nullptr);
                } else {
                    step.run(at(step.out), at(step.in[0]), at(step.in[1]), at(step.in[2]));
                }
            }
            for (const auto& [id, table] : seriesNodes_) {
                const Step& step = steps_[stepOf_[id]];
                const std::size_t size = step.operation.shape.size();
                std::copy_n(at(step.out), size, &series_[table][row * size]);
            }
        }
    });
}

SeriesTable ArrayProgram::meansOver(int window, const Job& job) const {
    SeriesTable means(series_.size());
    std::vector<double> entry(rounds_);
    for (const Step& step : steps_) {
        if (step.operation.op != Op::Mean || step.series < 0) continue;
        const std::size_t size = step.operation.shape.size();
        means[step.series] = tableOf<double>(size * rounds_, job);
        for (std::size_t k = 0; k < size; ++k) {
            job.advance(0);
            for (std::size_t row = 0; row < entry.size(); ++row) entry[row] = series_[step.series][row * size + k];
            const std::vector<double> slid = slidingMeans(entry, window);
            for (std::size_t row = 0; row < entry.size(); ++row) means[step.series][row * size + k] = slid[row];
        }
    }
    return means;
}

}  // namespace sodalab
