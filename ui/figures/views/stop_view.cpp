#include <fmt/core.h>

#include <algorithm>

#include "ui/figures/long_curve.h"
#include "ui/figures/views.h"

namespace sodalab {
namespace {

Axis stopAxis() {
    return amountAxis("stop_value", "stop value", true);
}

/// One line for each distinct threshold. The focused learner's is named; another takes its learner's colour.
void addThresholds(Figure& figure, const Scene& scene, std::vector<std::size_t> learners, Interval span) {
    std::vector<double> drawn;
    if (!learners.empty()) learners.insert(learners.begin(), scene.focus);
    for (const std::size_t learner : learners) {
        const double level = scene.path(learner).threshold;
        if (scene.path(learner).rounds() == 0 || std::ranges::count(drawn, level) > 0) continue;
        const bool named = drawn.empty();
        const double divisor =
            scene.setup.plans[learner].algorithm->ask([](auto method) { return method.thresholdDivisor; });
        drawn.push_back(level);
        figure.curves.push_back(
            {scene.setup.names[learner] + " threshold",
             named ? fmt::format("<i>δ</i>²/{}<i>w</i>²", divisor) : "",
             {named ? Ink::Text : scene.styles[learner].ink, Dash::Long, Marker::None, 1, named ? 1 : 0.7},
             {{span.low, level}, {span.high, level}},
             Curve::Kind::Level});
    }
}

Curve overIterations(const std::vector<Iterate>& iterates, Curve curve,
                     const std::function<double(std::size_t)>& value) {
    for (std::size_t i = 0; i < iterates.size(); ++i)
        curve.points.push_back({static_cast<double>(iterates[i].k), value(i)});
    return curve;
}

void addParts(Figure& figure, const Scene& scene) {
    const auto kept = scene.iterates(scene.focus);
    const std::vector<Iterate>& iterates = *kept;
    const auto add = [&](const char* name, const char* legend, Style style,
                         const std::function<double(std::size_t)>& value) {
        figure.curves.push_back(overIterations(
            iterates, {scene.setup.names[scene.focus] + name, legend, style, {}, Curve::Kind::Aside}, value));
    };
    if (scene.setup.traits().hasAdversary) {
        const std::vector<Ink> inks = scene.spareInks({Ink::Olive, Ink::Purple});
        add(" x part", "<i>x</i> part", {inks[0], Dash::Solid, Marker::None, 1.1},
            [&](std::size_t i) { return iterates[i].stop.xPart; });
        add(" y part", "<i>y</i> part", {inks[1], Dash::Solid, Marker::None, 1.1},
            [&](std::size_t i) { return iterates[i].stop.yPart; });
    }
    const auto slopes = scene.envelopeSlopes();  // Lemma 8 puts half of each below the stop value
    add(" grad_phi_sq/2", "∥∇Φ∥²/2", {Ink::Muted, Dash::Solid, Marker::None, 1.1},
        [&](std::size_t i) { return (*slopes)[i] / 2; });
}

Figure thisRound(const Scene& scene) {
    Figure figure;
    figure.title = fmt::format("Stop test, round {}", scene.round);
    figure.y = stopAxis();
    figure.clock = Figure::Clock::Iterations;
    figure.round = scene.round;
    if (scene.setup.traits().hasLandscape && !scene.shown.empty() && scene.spec.show != "plain")
        addParts(figure, scene);
    double longest = 1;
    for (const std::size_t learner : scene.shown) {
        const auto iterates = scene.iterates(learner);
        figure.curves.push_back(
            overIterations(*iterates, {scene.setup.names[learner], scene.legend(learner), scene.styles[learner], {}},
                           [&](std::size_t i) { return (*iterates)[i].stop.total(); }));
        if (iterates->empty()) continue;
        longest = std::max<double>(longest, iterates->back().k);
        figure.curves.back().total = fmt::format("<i>k</i> = {}", iterates->back().k);
        const Status status = scene.path(learner).ends[scene.round - 1].status;
        if (status < Status::Stepped) figure.tag = nameOf(status);
    }
    const auto ended = [&](std::size_t learner) { return scene.round > scene.path(learner).rounds(); };
    if (!scene.shown.empty() && std::ranges::all_of(scene.shown, ended))
        figure.message =
            scene.path(scene.focus).diverged() ? "Every learner has diverged" : "This round is not trained yet";
    const Interval span{0, 1.04 * longest};
    figure.x = {"k", "iteration <i>k</i>", span};
    figure.x.whole = true;
    addThresholds(figure, scene, scene.shown, span);
    return figure;
}

/// Each round's stop values spread over [t, t + 1), a few for each.
std::vector<Vec2> sawTooth(const Scene& scene, std::size_t learner) {
    const Path& path = scene.path(learner);
    const int samples = std::clamp(20'000 / scene.setup.rounds, 1, 40);
    std::vector<Vec2> points;
    for (int t = 1; t <= path.rounds(); ++t) {
        const int last = path.ends[t - 1].iterations;
        const auto keep = [&](const Iterate& iterate) {
            if (iterate.k % (1 + last / samples) != 0 && iterate.k != last) return;
            points.push_back({t + iterate.k / (last + 1.0), iterate.stop.total()});
        };
        scene.setup.problem->replay(scene.setup.plans[learner], path, t, keep, scene.job);
        scene.job.advance(0);
    }
    return points;
}

Figure wholeRun(const Scene& scene) {
    Figure figure = scene.againstRounds("Stop test, all rounds", stopAxis());
    const Interval span{1, scene.setup.rounds + 1.0};
    figure.x.limits = span;
    figure.takesGhosts = !scene.setup.traits().isSlow;  // long saw-teeth would hide each other
    if (scene.shown.empty()) return figure;
    // One learner only: several saw-teeth would hide each other.
    const std::size_t learner = scene.focus;
    const auto points = scene.cache.get<std::vector<Vec2>>("saw-tooth", scene.run.traces[learner].path, {},
                                                           [&] { return sawTooth(scene, learner); });
    figure.curves.push_back({scene.setup.names[learner], scene.legend(learner), scene.styles[learner], {}});
    setPoints(figure.curves.back(), {points->size(), [points](std::size_t i) { return (*points)[i]; }}, scene.job);
    addThresholds(figure, scene, {learner}, span);
    return figure;
}

std::vector<Figure> drawStop(const Scene& scene) {
    return {scene.spec.show == "run" ? wholeRun(scene) : thisRound(scene)};
}

}  // namespace

View stopView() {
    return {.name = "stop",
            .label = "Stop test",
            .summary = "the stop value on its way to the threshold",
            .choices = {{"round", "This round, with its parts", &Traits::hasLandscape},
                        {"run", "The whole run"},
                        {"plain", "This round"}},
            .draw = drawStop};
}

}  // namespace sodalab
