#include <cmath>

#include "core/formula/derivative.h"
#include "core/formula/evaluation.h"
#include "core/support/text.h"
#include "core/tape/tape.h"
#include "core/tape/window_mean.h"
#include "tests/fuzz/fuzz.h"

namespace sodalab::fuzz {
namespace {

Scope everyKindOfName() {
    Scope scope;
    scope.anyDimensions = true;
    scope.parameters = {{"a", 2}, {"b", -3}, {"omega", 0.5}};
    scope.parts["p"] = {"a*sin(t) + x", "p"};
    scope.columnNames = {"d"};
    scope.readColumn = [](const std::string&) { return std::make_shared<const std::vector<double>>(3, 1.5); };
    return scope;
}

double valueOf(const Formula& formula) {
    return Evaluation(formula, {{0.5, -2}, {3, 0.25}, 2})[formula.root];
}

}  // namespace

void tryInput(std::string_view bytes) {
    static const Scope scope = everyKindOfName();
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
    const NodeId slope = derivative(graph, formula.root, graph.leaf(Op::X, 0));
    const NodeId mixed = derivative(graph, slope, graph.leaf(Op::Y, 0));
    Evaluation(formula, {{0.5, -2}, {3, 0.25}, 2}).culprit(mixed);
    SeriesIndex series;
    compileTape(graph, {{windowMean(graph, formula.root)}, {windowMean(graph, slope)}}, series);
}

}  // namespace sodalab::fuzz
