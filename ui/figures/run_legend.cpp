#include "ui/figures/run_legend.h"

#include <fmt/core.h>

#include "core/support/text.h"
#include "ui/figures/axes.h"
#include "ui/figures/ghosts.h"

namespace sodalab {
namespace {

/// Within a fiftieth of the plot, in nine rounds of ten.
bool coincide(const Scene& scene, std::size_t one, std::size_t other) {
    constexpr int fewestRounds = 10;
    constexpr int mostSampled = 200;
    const int rounds = scene.path(one).rounds();
    if (rounds < fewestRounds || scene.path(other).rounds() != rounds) return false;
    const auto areNear = [&](Points Path::*player, const Set& set, int row) {
        for (int k = 0; k < set.dimensions(); ++k) {
            const double apart =
                (scene.path(one).*player).coordinate(row, k) - (scene.path(other).*player).coordinate(row, k);
            if (!(std::abs(apart) <= 0.02 * set.bounds()[k].width())) return false;
        }
        return true;
    };
    const int samples = std::min(rounds, mostSampled);
    int near = 0;
    for (std::int64_t i = 0; i < samples; ++i) {
        const auto row = static_cast<int>(i * rounds / samples);
        near += areNear(&Path::x, scene.setup.problem->xSet, row) && areNear(&Path::y, scene.setup.problem->ySet, row)
                    ? 1
                    : 0;
    }
    return 10 * near >= 9 * samples;
}

std::string noteOnCoinciding(const Scene& scene) {
    constexpr std::size_t mostNamed = 3;
    for (const std::size_t first : scene.shown) {
        std::vector<std::string> names;
        std::vector<std::string> calls;
        for (const std::size_t other : scene.shown) {
            if (other < first || !coincide(scene, first, other)) continue;
            names.push_back(scene.legend(other));
            calls.push_back(countText(static_cast<double>(scene.path(other).gradientCalls)));
        }
        if (names.size() < 2) continue;
        if (names.size() > mostNamed)
            return fmt::format("{} of them play nearly the same points; see their cost", names.size());
        const bool alike = std::ranges::count(calls, calls.front()) == std::ssize(calls);
        return fmt::format("{} play nearly the same points, for {} gradient calls{}",
                           names.size() == scene.shown.size() ? "They" : listOf(names, "and"),
                           alike ? calls.front() : listOf(calls, "and"), alike ? " each" : "");
    }
    return "";
}

}  // namespace

RunLegend runLegendOf(const Scene& scene) {
    RunLegend legend;
    for (const std::size_t learner : scene.shown)
        legend.entries.emplace_back(scene.legend(learner), scene.styles[learner]);
    for (std::size_t ghost = 0; ghost < scene.run.ghosts.size(); ++ghost)
        legend.entries.emplace_back(ghostLegend(scene, ghost), ghostStyle(scene, ghost));
    if (scene.setup.traits().hasPoints) legend.note = noteOnCoinciding(scene);
    return legend;
}

}  // namespace sodalab
