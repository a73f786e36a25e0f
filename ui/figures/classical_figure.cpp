#include "ui/figures/classical_figure.h"

#include "ui/figures/axes.h"
#include "ui/figures/markup.h"
#include "ui/figures/page_layout.h"

namespace sodalab {
namespace {

/// Returns whether there is anything to draw.
bool explainGaps(Figure& figure, const Scene& scene, Depth depth) {
    const std::string whyNot = scene.setup.problem->referee()->whyNot();
    const auto& trace = scene.run.traces[scene.focus].classical;
    if (!whyNot.empty()) {
        figure.message = "It cannot be computed: " + escapedHtml(whyNot) + ".";
    } else if (!trace || !covers(trace->depth, depth)) {
        figure.message = "Measuring…";
    } else if (!trace->whyEmpty.empty()) {
        figure.tag = "some rounds left out";
        if (std::ranges::none_of(trace->rounds, [](const Classical& round) { return std::isfinite(round.dualityGap); }))
            figure.message = "It cannot be computed: " + escapedHtml(trace->whyEmpty) + ".";
    }
    return figure.message.empty();
}

Curve classicalCurve(const Scene& scene, std::size_t learner, double Classical::*part) {
    const auto& trace = scene.run.traces[learner].classical;
    Curve curve =
        scene.overRounds(learner, [trace, part](int t) { return trace ? trace->rounds[t - 1].*part : undefined; });
    std::erase_if(curve.points,
                  [](const Vec2& point) { return !isFinite(point); });  // a long run may measure every k-th round
    if (curve.remark.empty() && !curve.points.empty()) curve.total = labelText(curve.points.back()[1]);
    return curve;
}

}  // namespace

Figure classicalFigure(const Scene& scene, const ClassicalColumn& column) {
    const bool isGap = column.part == &Classical::dualityGap;
    std::string title = column.label;
    title[0] = static_cast<char>(std::toupper(title[0]));
    Figure figure = scene.againstRounds(title, amountAxis(column.key, isGap ? "gap" : "regret"));
    figure.y.mayBeLog = column.part != &Classical::regretX && column.part != &Classical::regretY;
    if (!explainGaps(figure, scene, isGap ? Depth::Gap : Depth::All)) return figure;
    for (const std::size_t learner : scene.shown) figure.curves.push_back(classicalCurve(scene, learner, column.part));
    const auto isDrawn = [](const Curve& curve) { return !curve.points.empty(); };
    const std::string& whyEmpty = scene.run.traces[scene.focus].classical->whyEmpty;
    if (!whyEmpty.empty() && std::ranges::none_of(figure.curves, isDrawn))
        figure.message = "It cannot be computed: " + escapedHtml(whyEmpty) + ".";
    return figure;
}

Figure allRegretsFigure(const Scene& scene) {
    Figure figure = scene.againstRounds("Regrets of " + scene.legend(scene.focus), {"regret", "regret"});
    figure.takesGhosts = false;
    if (!explainGaps(figure, scene, Depth::All) || scene.shown.empty()) return figure;
    constexpr std::array legends = {"of <i>x</i>", "of <i>y</i>", "NE", "dynamic NE"};
    constexpr std::array dashes = {Dash::Solid, Dash::Long, Dash::Solid, Dash::Short};
    const std::vector<Ink> inks = scene.spareInks({Ink::Sky, Ink::Orange, Ink::Purple, Ink::Olive});
    // In a game that stands still, the two NE-regrets are one.
    for (std::size_t i = 0; i < legends.size() - (standsStill(scene.setup) ? 1 : 0); ++i) {
        Curve& curve = figure.curves.emplace_back(classicalCurve(scene, scene.focus, classicalColumns[i + 1].part));
        curve.name = classicalColumns[i + 1].key;
        curve.legend = legends[i];
        curve.style = {inks[i], dashes[i]};
    }
    const auto& scores = scene.run.traces[scene.focus].scores;
    Curve local = scene.overRounds(scene.focus, [scores](int t) { return (*scores)[t - 1].regret; });
    local.name = "regret";
    local.legend = "local";
    local.style = {Ink::Text, Dash::DashDot, Marker::None, 1.5};
    local.kind = Curve::Kind::Aside;  // in other units, it must not flatten the rest
    local.foretells = local.remark.empty() && !local.points.empty();
    if (local.foretells) local.remark = " reaches " + labelText(local.points.back()[1]);
    figure.curves.push_back(std::move(local));
    return figure;
}

}  // namespace sodalab
