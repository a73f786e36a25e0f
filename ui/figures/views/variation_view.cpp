#include <fmt/core.h>

#include "ui/figures/axes.h"
#include "ui/figures/long_curve.h"
#include "ui/figures/views.h"

namespace sodalab {
namespace {

std::vector<Figure> drawVariation(const Scene& scene) {
    const int window = scene.window();
    const bool single = scene.spec.show == "terms";
    // The first w rounds compare f with zero and swamp the rest (ruling 4), so by default the sums start after them.
    const bool settled = scene.spec.show == "settled" && window < scene.setup.rounds;
    const char* name = single ? "variation_term" : (settled ? "variation_after_window" : "variation");
    Figure figure =
        scene.againstRounds(single ? "Variation in each round"
                                   : (settled ? fmt::format("Variation from round {}", window + 1) : "Variation"),
                            amountAxis(name, single ? "term" : "<i>V</i>(<i>t</i>)", single));
    figure.shaded = {0, window + 0.5};

    const auto& trace = scene.run.traces[scene.focus].variation;
    if (!trace) {
        figure.message = scene.setup.scenario.run.variation ? "Measuring…" : "Not measured: run.variation is false";
        return {std::move(figure)};
    }
    if (scene.setup.traits().xCoordinates > 2) figure.tag = "estimate";
    if (trace->effort != Effort::Refined) figure.tag = "provisional";
    const auto add = [&](const char* player, double Variation::*side, Style style) {
        // What rounding leaves of an exact zero would otherwise fill the plot.
        const double rounding = 1e-24 * (trace->terms[0].x + trace->terms[0].y);
        std::function<double(int)> value = [=](int t) {
            const double term = trace->terms[t - 1].*side;
            return term < rounding || (settled && t <= window) ? 0 : term;
        };
        if (settled) value = runningSums(static_cast<int>(trace->terms.size()), value);
        if (!single && !settled) value = [=](int t) { return trace->sums[t - 1].*side; };
        Curve curve = scene.overRounds(scene.focus, value);
        curve.name = fmt::format("v_{}", player);
        curve.legend = fmt::format("<i>V<sub>{}</sub></i>", player);
        curve.foretells = !single && !curve.points.empty();
        if (curve.foretells) curve.remark = " reaches " + labelText(curve.points.back()[1]);
        curve.hasGhost = side == &Variation::x;
        curve.style = style;
        figure.curves.push_back(std::move(curve));
    };
    add("x", &Variation::x, {Ink::Text, Dash::Solid, Marker::None, 2.2});
    if (scene.setup.traits().hasAdversary)
        add("y", &Variation::y, {scene.spareInks({Ink::Purple})[0], Dash::Long, Marker::None, 2.2});
    return {std::move(figure)};
}

}  // namespace

View variationView() {
    return {.name = "variation",
            .label = "Variation",
            .summary = "how fast the game changes, V_x and V_y",
            .needs = &Traits::hasLandscape,
            .choices = {{"settled", "Sums after the first window"},
                        {"total", "Sums from round 1"},
                        {"terms", "Single terms"}},
            .draw = drawVariation,
            .drawsVariation = true};
}

}  // namespace sodalab
