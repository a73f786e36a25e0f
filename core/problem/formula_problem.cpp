#include <fmt/core.h>
#include "core/formula/analysis.h"
#include "core/metrics/constants.h"
#include "core/problem/kinds.h"
#include "core/problem/landscape.h"
#include "core/problem/path.h"
#include "core/problem/problem.h"
#include "core/problem/rule_player.h"
#include "core/scenario/algorithms.h"
#include "core/scenario/binding.h"
#include "core/support/limits.h"
#include "core/vector/classical.h"

namespace sodalab {
namespace {

CompiledGame compiled(const Formula& formula, const Set& xSet, const Set& ySet, int rounds, std::uint64_t seed,
                      const Job& job) {
    const auto fitsPlane = [](const Set& set) { return set.dimensions() <= 2 && set.shape() != Set::Shape::Simplex; };
    if (fitsPlane(xSet) && fitsPlane(ySet) && !xSet.isDisc() && !hasArrays(formula.graph, formula.root)) {
        CompiledGame game = compileInPlane(formula, xSet, ySet, rounds, seed, job);
        // The plane's searches stay within y_range, and ruling 18 may ask for all y.
        if (ySet.shape() != Set::Shape::Free || game.survey.mu <= 0) return game;
    }
    return compileVectors(formula, xSet, ySet, rounds, seed, job);
}

/// A game that is typed as a formula.
class FormulaProblem final : public Problem {
public:
    FormulaProblem(const Scenario& scenario, const BoundScenario& bound, const Problem* earlier, const Job& job) {
        xSet = scenario.game.x.set();
        ySet = scenario.game.y.set();
        const auto* like = dynamic_cast<const FormulaProblem*>(earlier);
        game_ =
            like != nullptr ? like->game_ : compiled(bound.formula, xSet, ySet, bound.rounds, scenario.run.seed, job);
        referee_ = like != nullptr ? like->referee_
                                   : std::make_shared<const Referee>(game_.formula, game_.survey, xSet, ySet,
                                                                     bound.rounds, scenario.run.seed);
        constants_ = settleConstants(ySet, game_.survey, scenario.stated);
        if (like == nullptr && !stepsNeedSurvey(scenario)) secondsForMeasures = game_.secondsForSurvey;
        if (const Resolved* resolved = resolvedOf(scenario); resolved != nullptr && resolved->ell)
            constants_.use(*resolved->ell, resolved->mu.value_or(undefined));

        warnings = constants_.warnings;
        // Concavity matters to the stop test and to the bounds that rest on it.
        if (!scenario.hasStopTest())
            std::erase_if(warnings, [](const Warning& warning) { return warning.topic == "concavity"; });
        for (const LearnerSpec& learner : scenario.learners)
            windows_[learner.window.value_or(scenario.run.window)] = nullptr;
        checkSize(scenario, bound.rounds);
        for (auto& [window, windowed] : windows_) {
            if (like != nullptr) windowed = like->landscape(window);
            if (!windowed) windowed = game_.through(window, job);
        }
    }

    bool servesToo(const Scenario& own, const Scenario& edited) const override {
        const bool draws = std::ranges::any_of(game_.formula->sources,
                                               [](const Source& source) { return source.kind >= Source::Kind::Rand; });
        return sameFunctions(edited, own) && edited.run.rounds == own.run.rounds &&
               (edited.run.seed == own.run.seed || !draws);
    }

    StepSizes autoSteps(const Algorithm& algorithm) const override { return sodalab::autoSteps(constants_, algorithm); }

    RuleGround ground(int /*window*/) const override { return {namesOf(constants_), sideOf(xSet), sideOf(ySet)}; }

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
        if (xSet.confines() && other.problem->constants()->ell != constants_.ell) return Likeness::None;  // ruling 17
        LearnerPlan moved = other;
        moved.problem = own.problem;
        return moved == own ? Likeness::Whole : Likeness::None;
    }

    std::unique_ptr<Player> player(const LearnerPlan& plan, Path& path, const Job& job) const override {
        return plan.rule.program ? rulePlayer(plan, path, job) : plan.landscape()->player(plan, path, job);
    }

    std::vector<Score> scores(const LearnerPlan& plan, const Path& path, const Job& job) const override {
        return plan.landscape()->scores(path, {xSet, constants_.ell}, job);
    }

    void replay(const LearnerPlan& plan, const Path& path, int t, const IterateSink& visit,
                const Job& job) const override {
        plan.rule.program ? replayRule(plan, path, t, visit, job) : plan.landscape()->replay(plan, path, t, visit, job);
    }

    const Formula* formula() const override { return game_.formula.get(); }
    const Referee* referee() const override { return referee_.get(); }
    const Constants* constants() const override { return &constants_; }
    std::shared_ptr<const Landscape> landscape(int window) const override {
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

    void checkSize(const Scenario& scenario, int count) const {
        // A round's path, scores and variation, and optimistic GDA's memory of the further coordinates.
        const std::size_t further = std::max(0, xSet.dimensions() - 2) + std::max(0, ySet.dimensions() - 2);
        const std::size_t bytesForLearner = 185 + 2 * sizeof(double) * further;
        const std::size_t bytesForRound =
            bytesForLearner * scenario.learners.size() + sizeof(double) * (windows_.size() + 1) * game_.numbersInRound;
        if (static_cast<double>(bytesForRound) * count > limits::traceBytes)
            refuse(scenario, "run.rounds",
                   "the run's trace would pass the limit of 4 GB; use fewer rounds or learners");
    }

    CompiledGame game_;
    std::shared_ptr<const Referee> referee_;
    Constants constants_;
    std::map<int, std::shared_ptr<const Landscape>> windows_;
};

Traits formulaTraits(const Scenario& scenario) {
    const GameSpec& game = scenario.game;
    const int inY = game.y.dimensions();
    const auto isVector = [](const PlayerSpec& player) {
        return player.dimensions() > 2 || player.given.shape() == Set::Shape::Simplex;
    };
    return {.noun = "game",
            .phrase = "a game with a formula",
            .xCoordinates = game.x.dimensions(),
            .yCoordinates = inY,
            .hasAdversary = inY > 0,
            .hasPoints = true,
            .hasLandscape = true,
            .hasConstants = true,
            .takesNoise = true,
            .hasVectors = isVector(game.x) || isVector(game.y),
            .measuresClassical = scenario.run.classical};
}

}  // namespace

extern const ProblemKind formulaKind = {.claims = [](const Scenario&) { return true; },
                                        .traits = formulaTraits,
                                        .bind = bindGame,
                                        .make = makeProblem<FormulaProblem>};

}  // namespace sodalab
