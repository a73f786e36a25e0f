#include "core/vector/form.h"

#include "core/formula/analysis.h"
#include "core/formula/derivative.h"

namespace sodalab {
namespace {

Bend bendOf(int degree, bool hasKinks, bool isConvex) {
    if (degree <= 1) return Bend::Linear;
    if (!isConvex) return hasKinks ? Bend::Rough : Bend::Smooth;
    return hasKinks ? Bend::ConvexWithKinks : (degree == 2 ? Bend::Quadratic : Bend::Convex);
}

}  // namespace

Form::Form(const Formula& formula)
    : degreeInX(degreeIn(formula.graph, formula.root, depends::onX)),
      degreeInY(degreeIn(formula.graph, formula.root, depends::onY)),
      degree(degreeIn(formula.graph, formula.root, depends::onPoint)),
      kinksInX(hasKinks(formula.graph, formula.root, depends::onX)),
      kinksInY(hasKinks(formula.graph, formula.root, depends::onY)),
      changesWithRound(formula.dependsOnRound()) {
    for (const NodeId id : formula.graph.reachableFrom(formula.root))
        kinksMove = kinksMove || (isKink(formula.graph, id, depends::onX) && isKink(formula.graph, id, depends::onY));
}

Bend bendInX(const Form& form, const Survey& survey, const Set& xSet) {
    return bendOf(form.degreeInX, form.kinksInX,
                  survey.convexInX && (survey.curvaturesAreExact || xSet.freeDimensions() > 2));
}

Bend bendInY(const Form& form, const Survey& survey, const Set& ySet) {
    const bool trusted = survey.concaveInY && (survey.curvaturesAreExact || ySet.freeDimensions() > 2);
    return bendOf(form.degreeInY, form.kinksInY, trusted || (survey.mu > 0 && survey.undefinedAt.empty()));
}

double surpriseOf(Formula formula) {
    Graph& graph = formula.graph;
    if (hasArrays(graph, formula.root)) return 0;
    double sum = 0;
    for (std::size_t i = 0; i < formula.sources.size(); ++i) {
        const auto isDraw = [i](const Node& leaf) { return leaf.op == Op::Source && leaf.index() == i; };
        if (formula.sources[i].kind < Source::Kind::Randn || degreeIn(graph, formula.root, isDraw) != 1) continue;
        const NodeId factor = derivative(graph, formula.root, graph.leaf(Op::Source, i));
        const NodeId a = derivative(graph, factor, graph.leaf(Op::X, 0));
        if (graph.isConstant(a) && !graph.dependsOn(factor, depends::onY) && degreeIn(graph, factor, depends::onX) == 1)
            sum += graph[a].value * graph[a].value;
    }
    return sum;
}

}  // namespace sodalab
