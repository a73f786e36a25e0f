#include "ui/figures/bound_curve.h"
#include "ui/figures/axes.h"

namespace sodalab {

void addBound(Figure& figure, const Scene& scene, Bounded subject) {
    const Theorem theorem = theoremAbout(subject, scene.run, scene.focus);
    const auto bound = subject == Bounded::Regret ? regretFormula : iterationBound;
    Curve curve = scene.overRounds(
        scene.focus, [bound, run = scene.run, focus = scene.focus](int t) { return bound(run, focus, t); });
    if (scene.shown.empty() || curve.points.empty() || !isFinite(curve.points.front())) return;
    const bool guaranteed = theorem.verdict() == Verdict::Holds;
    const std::string caveat = guaranteed ? "" : ", not guaranteed";
    curve.name = theorem.name() + " bound for " + curve.name + caveat;
    curve.legend = theorem.name();
    curve.remark = caveat;
    curve.total = labelText(curve.points.back()[1]);
    curve.style = {Ink::Muted, guaranteed ? Dash::Long : Dash::Short, Marker::None, 1.7, guaranteed ? 1 : 0.7};
    // On a linear axis the bound would press the measured curves flat.
    if (!scene.spec.log.value_or(figure.y.log)) curve.kind = Curve::Kind::Aside;
    figure.curves.push_back(std::move(curve));
    figure.title += " and its bound";
    if (!scene.run.isComplete()) figure.tag = "provisional";
}

}  // namespace sodalab
