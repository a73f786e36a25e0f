#include <fmt/core.h>
#include "core/learner/algorithms.h"
#include "core/metrics/constants.h"
#include "core/problem/formula_player.h"
#include "core/problem/kinds.h"
#include "core/problem/path.h"
#include "core/problem/problem.h"
#include "core/scenario/binding.h"
#include "core/support/limits.h"
#include "core/support/stopwatch.h"

namespace sodalab {
namespace {

/// A game that is typed as a formula.
class FormulaProblem final : public Problem {
public:
    FormulaProblem(const Scenario& scenario, const BoundScenario& bound, const Problem* earlier, const Job& job) {
        const GameSpec& spec = scenario.game;
        const auto* like = dynamic_cast<const FormulaProblem*>(earlier);
        game_ = like != nullptr ? like->game_
                                : std::make_shared<const Game>(bound.formula, spec.xRange, spec.ySet, bound.rounds,
                                                               scenario.run.seed, job);
        const Stopwatch stopwatch;
        constants_ = settleConstants(*game_, like != nullptr ? like->constants_.survey : surveyGame(game_, job),
                                     scenario.stated);
        if (!stepsNeedSurvey(scenario)) secondsForMeasures = stopwatch.seconds();
        if (const Resolved* resolved = resolvedOf(scenario); resolved != nullptr && resolved->ell)
            constants_.use(*resolved->ell, resolved->mu.value_or(undefined));
        xSet = Set::free(spec.xRange.size(), spec.xRange);
        ySet = spec.ySet;
        warnings = constants_.warnings;
        for (const LearnerSpec& learner : scenario.learners)
            windows_[learner.window.value_or(scenario.run.window)] = nullptr;
        checkSize(scenario);
        for (auto& [window, windowed] : windows_) {
            if (like != nullptr) windowed = like->landscape(window);
            if (!windowed) windowed = std::make_shared<const WindowedGame>(game_, window, job);
        }
    }

    bool servesToo(const Scenario& own, const Scenario& edited) const override {
        const bool draws = std::ranges::any_of(game_->formula().sources,
                                               [](const Source& source) { return source.kind >= Source::Kind::Rand; });
        return sameFunctions(edited, own) && edited.run.rounds == own.run.rounds &&
               (edited.run.seed == own.run.seed || !draws);
    }

    StepSizes autoSteps(const Algorithm& algorithm) const override { return sodalab::autoSteps(constants_, algorithm); }

    void complete(LearnerPlan& plan, const LearnerSpec& spec, const Scenario& scenario) const override {
        const auto pick = [](const StepSize& step, double byTheory, double byAuto) {
            return step.rule == StepSize::Rule::Fixed ? step.value
                                                      : (step.rule == StepSize::Rule::Theory ? byTheory : byAuto);
        };
        const StepSizes theory = theorySteps(constants_, *spec.algorithm);
        LearnerOptions& options = plan.options;
        options.etaY = pick(spec.etaY, theory.y, autoSteps(*spec.algorithm).y);
        options.etaX = pick(spec.etaX, theory.x, sodalab::autoSteps(constants_, *spec.algorithm, options.etaY).x);
        options.kappa = constants_.kappa;
        if (!(options.etaX > 0 && options.etaY > 0 && std::isfinite(options.etaX + options.etaY + options.kappa))) {
            refuse(scenario, constants_.muEstimated ? "game.x_range" : "game.mu",
                   fmt::format("no step size follows from ℓ = {:.3g} and μ = {:.3g}; narrow the ranges, correct "
                               "any stated constant, or give eta_x and eta_y as larger numbers",
                               constants_.ell, constants_.mu));
        }
        plan.sigma = spec.algorithm->takes(Knob::Noise) ? spec.sigma : 0;
        plan.noise = spec.noise;
        if (plan.sigma > 0) plan.seed = scenario.run.seed;  // no other learner's path depends on it
    }

    Likeness likeness(const LearnerPlan& own, const LearnerPlan& other) const override {
        if (own.options != other.options || own.landscape() != other.landscape()) return Likeness::None;
        LearnerPlan moved = other;
        moved.problem = own.problem;
        return moved == own ? Likeness::Whole : Likeness::None;
    }

    std::unique_ptr<Player> player(const LearnerPlan& plan, Path& path, const Job& job) const override {
        return formulaPlayer(plan, path, job);
    }

    std::vector<Score> scores(const LearnerPlan& plan, const Path& path, const Job& job) const override {
        return scoreRounds(*plan.landscape(), constants_.survey.search, path.x.pairs().first(path.rounds()),
                           path.y.pairs().first(path.rounds()), job);
    }

    void replay(const LearnerPlan& plan, const Path& path, int t, const IterateSink& visit,
                const Job& job) const override {
        replayFormula(plan, path, t, visit, job);
    }

    const Game* game() const override { return game_.get(); }
    const Constants* constants() const override { return &constants_; }
    std::shared_ptr<const WindowedGame> landscape(int window) const override {
        return windows_.contains(window) ? windows_.at(window) : nullptr;
    }

private:
    bool stepsNeedSurvey(const Scenario& scenario) const {
        const auto isAuto = [](const LearnerSpec& spec) {
            return spec.etaX.rule == StepSize::Rule::Auto || spec.etaY.rule == StepSize::Rule::Auto;
        };
        return constants_.ellEstimated || (constants_.hasAdversary && constants_.muEstimated) ||
               std::ranges::any_of(scenario.learners, isAuto);
    }

    void checkSize(const Scenario& scenario) const {
        constexpr std::size_t bytesForLearner = 185;  // a round's path, scores and variation
        const std::size_t bytesForRound = bytesForLearner * scenario.learners.size() +
                                          sizeof(double) * (windows_.size() + 1) * game_->series().size();
        if (static_cast<double>(bytesForRound) * game_->rounds() > limits::traceBytes)
            refuse(scenario, "run.rounds",
                   "the run's trace would pass the limit of 4 GB; use fewer rounds or learners");
    }

    std::shared_ptr<const Game> game_;
    Constants constants_;
    std::map<int, std::shared_ptr<const WindowedGame>> windows_;
};

Traits formulaTraits(const Scenario& scenario) {
    const int inY = scenario.game.ySet.dimensions();
    return {.noun = "game",
            .phrase = "a game with a formula",
            .xCoordinates = static_cast<int>(scenario.game.xRange.size()),
            .yCoordinates = inY,
            .hasAdversary = inY > 0,
            .hasPoints = true,
            .hasLandscape = true,
            .hasConstants = true,
            .takesNoise = true};
}

}  // namespace

extern const ProblemKind formulaKind = {.claims = [](const Scenario&) { return true; },
                                        .traits = formulaTraits,
                                        .bind = [](const Scenario& scenario) { return bindGame(scenario); },
                                        .make = makeProblem<FormulaProblem>};

}  // namespace sodalab
