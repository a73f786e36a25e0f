#include <cmath>

#include "core/formula/algebra.h"
#include "core/formula/analysis.h"
#include "core/formula/derivative.h"
#include "core/formula/evaluation.h"
#include "core/formula/gradient.h"
#include "core/support/array_text.h"
#include "core/support/text.h"
#include "core/tape/array_mean.h"
#include "core/tape/tape.h"
#include "core/tape/window_mean.h"
#include "tests/fuzz/fuzz.h"

namespace sodalab::fuzz {
namespace {

Scope everyKindOfName(int xDimensions, int yDimensions) {
    Scope scope;
    scope.xDimensions = xDimensions;
    scope.yDimensions = yDimensions;
    scope.parameters = {{"a", Array::ofNumber(2)},
                        {"b", Array::ofNumber(-3)},
                        {"omega", Array::ofNumber(0.5)},
                        {"v", {{3, 1}, {1, -2, 0.5}}},
                        {"A", {{3, 2}, {1, 2, 3, -4, 5, 6}}},
                        {"Q", {{3, 3}, {2, 1, 0, -1, 3, 1, 0, 4, 1}}}};
    scope.parts["p"] = {"a*sin(t) + x", "p"};
    scope.vectorColumns["r"] = {"d", "d", "d"};
    scope.columnNames = {"d"};
    scope.readColumn = [](const std::string&) { return std::make_shared<const std::vector<double>>(3, 1.5); };
    return scope;
}

const Position position{{0.5, -2, 1.5}, {3, 0.25}, 2};

double valueOf(const Formula& formula) {
    return Evaluation(formula, position)[formula.root];
}

/// The passes that a vector game makes. Shapes that went wrong in them would read or write out of bounds.
void tryArrays(Formula& formula, const Scope& scope) {
    Graph& graph = formula.graph;
    const Gradient slope = gradientOf(graph, formula.root, scope.xDimensions, scope.yDimensions);
    require(graph.shapeOf(slope.x).rows == scope.xDimensions && graph.shapeOf(slope.y).rows == scope.yDimensions,
            "a gradient has its player's size");
    const Gradient bend = gradientOf(graph, sumOf(graph, slope.x), scope.xDimensions, scope.yDimensions);
    ArrayMeans means(graph);
    for (const NodeId id : {formula.root, slope.x, bend.y})
        require(graph.shapeOf(means.of(id)) == graph.shapeOf(id), "a mean has the shape of its terms");
    Evaluation(formula, position).culprit(bend.x);
}

/// Matrices near the limit on their size would only make the fuzzer slow.
bool isHuge(const Formula& formula) {
    std::size_t entries = 0;
    for (NodeId id = 0; id < formula.graph.size(); ++id) entries += formula.graph.shapeOf(id).size();
    return entries > 50'000;
}

void tryIn(const Scope& scope, std::string_view bytes) {
    Formula formula;
    try {
        formula = bindFormula({std::string(bytes), "f"}, scope);
    } catch (const FormulaError& error) {
        const auto length = std::ssize(toCodePoints(bytes));
        require(error.span.column >= 1 && error.span.length >= 1 && error.span.end() <= length + 2,
                "a fault is marked inside the formula");
        require(!error.excerpt().empty(), "a fault can be shown");
        return;
    }
    if (isHuge(formula)) return;
    // The reading that is shown may need more brackets than the text had, and so pass the limit.
    constexpr std::size_t surelyShallow = 100;
    if (bytes.size() < surelyShallow) {
        const double first = valueOf(formula);
        const double again = valueOf(withoutRefusal([&] {
            return bindFormula({plainText(formula.syntax), "f"}, scope);
        }));
        require(first == again || (std::isnan(first) && std::isnan(again)),
                "the reading that is shown has the same value");
    }
    Graph& graph = formula.graph;
    if (hasArrays(graph, formula.root)) return tryArrays(formula, scope);
    const NodeId slope = derivative(graph, formula.root, graph.leaf(Op::X, 0));
    const NodeId mixed = derivative(graph, slope, graph.leaf(Op::Y, 0));
    Evaluation(formula, position).culprit(mixed);
    SeriesIndex series;
    compileTape(graph, {{windowMean(graph, formula.root)}, {windowMean(graph, slope)}}, series);
}

}  // namespace

void tryInput(std::string_view bytes) {
    static const std::array scopes = {everyKindOfName(1, 1), everyKindOfName(3, 2)};
    for (const Scope& scope : scopes) tryIn(scope, bytes);
    try {
        const Array pasted = parseArray(bytes);
        require(pasted.entries.size() == pasted.shape.size(), "a pasted array is whole");
    } catch (const InputError& error) {
        require(!error.problem().empty(), "a refusal says why");
    }
}

}  // namespace sodalab::fuzz
