#include "ui/figures/scene.h"

#include <fmt/core.h>

#include <set>

#include "core/scenario/colours.h"
#include "ui/figures/axes.h"
#include "ui/figures/learner_style.h"
#include "ui/figures/page_layout.h"
#include "ui/figures/views.h"

namespace sodalab {

std::size_t leadLearner(const Run& run) {
    const Scenario& scenario = run.setup->scenario;
    const std::string chosen = scenario.specOf(dashboardView).learner;
    const auto rank = [&](std::size_t i) {
        return std::tuple(scenario.learners[i].hidden, run.setup->names[i] != chosen, run.traces[i].path->diverged());
    };
    std::size_t lead = 0;
    for (std::size_t i = 1; i < run.traces.size(); ++i) {
        if (rank(i) < rank(lead)) lead = i;
    }
    return lead;
}

Scene::Scene(const Run& shownRun, std::string shownView, int shownRound, FigureCache& figureCache, Job figureJob)
    : run(shownRun),
      setup(*run.setup),
      cache(figureCache),
      job(std::move(figureJob)),
      view(std::move(shownView)),
      round(std::clamp(shownRound, 1, setup.rounds)),
      styles(learnerStyles(setup.scenario)) {
    spec = setup.scenario.specOf(view);
    spec.show = choiceShown(setup.scenario, view);
    for (std::size_t i = 0; i < setup.plans.size(); ++i) {
        if (!setup.scenario.learners[i].hidden) shown.push_back(i);
    }
    const auto named = std::ranges::find(setup.names, spec.learner);
    focus = named != setup.names.end() ? static_cast<std::size_t>(named - setup.names.begin()) : leadLearner(run);
}

const Arena& Scene::arena(Points Path::*player) const {
    const bool isX = player == &Path::x;
    std::shared_ptr<const Arena>& kept = arenas_[isX ? 0 : 1];
    if (kept) return *kept;
    const auto coordinates = isX ? &ViewSpec::xCoordinates : &ViewSpec::yCoordinates;
    const std::vector<double> chosen =
        (spec.*coordinates).empty() ? setup.scenario.specOf("plane").*coordinates : spec.*coordinates;
    std::vector<const Points*> paths = {&(path(focus).*player)};
    for (const std::size_t learner : shown) paths.push_back(&(path(learner).*player));
    kept = cache.get<Arena>(fmt::format("arena of {} in {}", isX ? 'x' : 'y', view), run.setup, chosen, [&] {
        return Arena(isX ? 'x' : 'y', isX ? setup.scenario.game.x : setup.scenario.game.y, chosen, paths);
    });
    return *kept;
}

std::vector<double> Scene::anchor(Points Path::*player, int t) const {
    return (path(focus).*player).whole(std::clamp(t, 1, std::max(1, path(focus).rounds())) - 1);
}

Slice Scene::slice(Points Path::*player, int t) const {
    return arena(player).through(anchor(player, t));
}

std::vector<Ink> Scene::spareInks(std::vector<Ink> wanted) const {
    std::set<Ink> ofRuns;
    for (const std::size_t learner : shown) ofRuns.insert(styles[learner].ink);
    for (const Colour colour : ghostColours(setup.scenario)) ofRuns.insert(static_cast<Ink>(colour));
    for (const Ink spare : {Ink::Olive, Ink::Purple, Ink::Green, Ink::Vermilion, Ink::Blue, Ink::Sky, Ink::Orange}) {
        const auto taken = std::ranges::find_if(wanted, [&](Ink ink) { return ofRuns.contains(ink); });
        if (taken != wanted.end() && !ofRuns.contains(spare) && std::ranges::count(wanted, spare) == 0) *taken = spare;
    }
    return wanted;
}

std::string Scene::legend(std::size_t learner) const {
    const auto otherWindow = [&](const LearnerPlan& plan) {
        return plan.options.window != setup.plans[learner].options.window;
    };
    const auto hasOtherWindow = [&](const auto& ghost) {
        return std::ranges::any_of(ghost->setup->plans, otherWindow);
    };
    // Training compares windows, as the paper's first figure does.
    const bool withWindow = setup.traits().hasSamples && (std::ranges::any_of(setup.plans, otherWindow) ||
                                                          std::ranges::any_of(run.ghosts, hasOtherWindow));
    return learnerLegend(setup, learner) +
           (withWindow ? fmt::format(", <i>w</i> = {}", setup.plans[learner].options.window) : "");
}

std::string Scene::subscripted(const std::string& symbol) const {
    if (standsStill(setup) && round >= window()) return symbol == "Φ" ? symbol : "<i>f</i>";
    return fmt::format("{}<sub>{},{}</sub>", symbol, round, window());
}

std::shared_ptr<const std::vector<Iterate>> Scene::iterates(std::size_t learner) const {
    constexpr int mostKept = 20'000;
    const auto thinned = [&] {
        std::vector<Iterate> kept;
        if (round > path(learner).rounds()) return kept;
        const int last = path(learner).ends[static_cast<std::size_t>(round - 1)].iterations;
        const int stride = 1 + 2 * (last / mostKept);  // odd, so that a swing of period 2 still shows
        const auto keep = [&](const Iterate& iterate) {
            if (iterate.k < 1000 || iterate.k % stride == 0 || iterate.k == last) kept.push_back(iterate);
        };
        setup.problem->replay(setup.plans[learner], path(learner), round, keep, job);
        return kept;
    };
    return cache.get<std::vector<Iterate>>(fmt::format("iterates {}", learner), run.traces[learner].path,
                                           {static_cast<double>(round)}, thinned);
}

std::shared_ptr<const std::vector<double>> Scene::envelopeSlopes() const {
    const auto measure = [&] {
        return landscape().envelopeSlopes(round, *iterates(focus), {setup.problem->xSet, setup.constants().ell}, job);
    };
    return cache.get<std::vector<double>>(fmt::format("slopes {}", focus), run.traces[focus].path,
                                          {static_cast<double>(round)}, measure);
}

Scene Scene::ofGhost(std::size_t ghost) const {
    Scene scene(*run.ghosts[ghost], view, round, cache.ofGhost(ghost), job);
    scene.spec = spec;
    for (const std::size_t learner : scene.shown) {
        if (scene.setup.names[learner] == setup.names[focus]) scene.focus = learner;
    }
    return scene;
}

Curve Scene::overRounds(std::size_t learner, std::function<double(int)> value, bool withDiverged) const {
    Curve curve{setup.names[learner], legend(learner), styles[learner], {}};
    if (path(learner).diverged()) curve.remark = ", diverged";
    const int rounds = path(learner).rounds() - (path(learner).diverged() && !withDiverged ? 1 : 0);
    const auto at = [value = std::move(value)](std::size_t row) {
        return Vec2{static_cast<double>(row + 1), value(static_cast<int>(row + 1))};
    };
    setPoints(curve, {static_cast<std::size_t>(rounds), at}, job);
    return curve;
}

Curve Scene::played(std::size_t learner, Points Path::*player, int coordinate) const {
    return overRounds(
        learner,
        [path = run.traces[learner].path, player, coordinate](int t) {
            return ((*path).*player).coordinate(t - 1, coordinate);
        },
        true);
}

Figure Scene::againstRounds(std::string title, Axis y) const {
    const double rounds = setup.rounds;
    Figure figure;
    figure.title = std::move(title);
    figure.x = {"t", "round <i>t</i>", rounds > 1 ? Interval{1, rounds} : Interval{0, 2}};
    figure.x.whole = true;
    figure.x.dates = setup.dates;
    figure.y = std::move(y);
    figure.clock = Figure::Clock::Rounds;
    return figure;
}

void Scene::addBound(Figure& figure, Bounded subject) const {
    const Theorem theorem = theoremAbout(subject, run, focus);
    const auto bound = subject == Bounded::Regret ? regretFormula : iterationBound;
    Curve curve = overRounds(focus, [bound, kept = run, learner = focus](int t) { return bound(kept, learner, t); });
    if (shown.empty() || curve.points.empty() || !isFinite(curve.points.front())) return;
    const bool guaranteed = theorem.verdict() == Verdict::Holds;
    const std::string caveat = guaranteed ? "" : ", not guaranteed";
    curve.name = theorem.name() + " bound for " + curve.name + caveat;
    curve.legend = theorem.name();
    curve.remark = caveat;
    curve.total = labelText(curve.points.back()[1]);
    curve.style = {Ink::Muted, guaranteed ? Dash::Long : Dash::Short, Marker::None, 1.7, guaranteed ? 1 : 0.7};
    // On a linear axis the bound would press the measured curves flat.
    if (!spec.log.value_or(figure.y.log)) curve.kind = Curve::Kind::Aside;
    figure.curves.push_back(std::move(curve));
    figure.title += " and its bound";
    if (!run.isComplete()) figure.tag = "provisional";
}

}  // namespace sodalab
