#include <fmt/core.h>
#include "core/problem/kinds.h"
#include "core/problem/network_player.h"
#include "core/problem/path.h"
#include "core/problem/problem.h"
#include "core/problem/training_notes.h"
#include "core/scenario/algorithms.h"
#include "core/scenario/binding.h"
#include "core/scenario/training_source.h"
#include "core/support/limits.h"
#include "core/support/numbers.h"
#include "core/training/dataset.h"
#include "core/training/network.h"
#include "core/training/network_crew.h"
#include "core/training/training_game.h"

namespace sodalab {
namespace {

void checkSize(const Scenario& scenario, int rounds, const Network& network, const Dataset& data) {
    constexpr double copies = 9;  // of x and of y, in a learner, its oracle and its checkpoint
    constexpr double floatsForRound = 100;
    const auto weights = static_cast<double>(network.weightCount());
    double floats = 0;
    for (const LearnerSpec& learner : scenario.learners) {
        const double window =
            1.0 * std::min(learner.window.value_or(scenario.run.window), rounds) * scenario.training.batch;
        const double shown = std::min<double>(window, twinsKept(data)) * (data.size() + 2);
        floats += copies * (weights + window * (data.size() + 1)) + NetworkCrew::mostShares * weights +
                  rounds * (floatsForRound + shown + (data.isPlanar() ? weights : 0));
    }
    if (sizeof(float) * floats <= limits::traceBytes) return;
    refuse(scenario, "training.batch",
           "the training would pass the limit of 4 GB; use a smaller batch, window or network, or fewer "
           "rounds or learners");
}

/// Robust training: x is a network's weights, and y holds a twin of each sample in the window. ySet is one twin's.
class NetworkProblem final : public Problem {
public:
    NetworkProblem(const Scenario& scenario, const BoundScenario& bound, const Problem* earlier, const Job& job)
        : game_(taskOf(scenario, bound.rounds, earlier, job)), attackRadius_(scenario.training.attackRadius) {
        xSet = Set::free(game_.network.weightCount());
        Box sides;
        for (const Feature& feature : game_.data.features) sides.push_back({feature.low, feature.high});
        if (game_.hasAdversary()) ySet = Set::box(std::move(sides));
        // A network that settles on each window of a table learns it by heart, and the sooner the more inputs it has.
        if (scenario.training.table)
            budget = std::max(3, std::clamp(6000 / game_.data.size(), 300, 3000) / bound.rounds);
        if (game_.data.imageWidth > 0) secondsUnseen = 0;
        addWarnings(scenario);
    }

    bool servesToo(const Scenario& own, const Scenario& edited) const override { return sameTrainingData(own, edited); }

    /// Steps that are known to work on the built-in data, since a network has no ℓ and μ to derive them from.
    StepSizes autoSteps(const Algorithm& algorithm) const override {
        const StepSizes known = game_.network.isConvolutional() ? StepSizes{0.01, 0.2} : StepSizes{0.2, 0.1};
        const StepSizes soda{known.x, game_.hasAdversary() ? std::min(known.y, 0.5 / game_.task.gamma) : known.y};
        return algorithm.hasFastPath ? soda
                                     : autoStepsOfRule(algorithm.spec, soda, {{"ell", 1}, {"mu", 1}, {"kappa", 1}});
    }

    RuleGround ground(int window) const override {
        RuleSide twins = sideOf(ySet);
        twins.size *= std::min(window, game_.task.rounds) * game_.task.batch;
        return {{}, sideOf(xSet), twins, false};
    }

    void complete(LearnerPlan& plan, const LearnerSpec& spec, const Scenario& scenario) const override {
        const StepSizes usual = autoSteps(*spec.algorithm);
        plan.options.etaX = spec.etaX.rule == StepSize::Rule::Fixed ? spec.etaX.value : usual.x;
        plan.options.etaY = spec.etaY.rule == StepSize::Rule::Fixed ? spec.etaY.value : usual.y;
        plan.options.kappa = 0;
        if (spec.algorithm->takes(Knob::Estimates)) plan.minibatch = minibatchOf(scenario, spec);
    }

    Likeness likeness(const LearnerPlan& own, const LearnerPlan& other) const override {
        const auto* network = dynamic_cast<const NetworkProblem*>(other.problem.get());
        LearnerOptions options = own.options;
        if (!game_.hasAdversary()) options.etaY = other.options.etaY;
        if (network == nullptr || game_.task != network->game_.task || own.algorithm != other.algorithm ||
            options != other.options || own.schedules != other.schedules || own.rule != other.rule ||
            own.minibatch != other.minibatch)
            return Likeness::None;
        return attackRadius_ == network->attackRadius_ ? Likeness::Whole : Likeness::Rounds;
    }

    std::unique_ptr<Player> player(const LearnerPlan& plan, Path& path, const Job& job) const override {
        return networkPlayer(plan, path, job);
    }

    void conclude(Path& path, const Job& job) const override {
        if (!path.diverged())
            std::any_cast<TrainingNotes&>(path.notes).heldOut = testNetwork(game_, weightsIn(path), attackRadius_, job);
    }

    std::vector<Score> scores(const LearnerPlan& /*plan*/, const Path& path, const Job& /*job*/) const override {
        std::vector<Score> all(path.rounds(), {.phi = undefined,
                                               .gradPhiSquared = undefined,
                                               .bestResponse = {undefined, undefined},
                                               .regret = undefined});
        for (std::size_t row = 0; row < all.size(); ++row) {
            all[row].loss = trainingIn(path).rounds[row]->loss;
            all[row].rAvg = trainingIn(path).rounds[row]->rAvg;
        }
        return all;
    }

    void replay(const LearnerPlan& /*plan*/, const Path& path, int t, const IterateSink& visit,
                const Job& /*job*/) const override {
        for (int k = 0; const double value : trainingIn(path).rounds[t - 1]->stopValues) visit({{}, k++, {value, 0}});
    }

    const TrainingGame* samples() const override { return &game_; }

    /// Points in the plane are shown beside the same training without its adversary.
    std::optional<Scenario> companionOf(const Scenario& scenario) const override {
        if (!game_.data.isPlanar() || !game_.hasAdversary()) return std::nullopt;
        Scenario plain = scenario;
        plain.training.gamma = infinity;
        return plain;
    }

    double workOf(const LearnerPlan& plan, int t) const override {
        GradientCost cost = plan.algorithm->ask([&](auto method) { return method.cost(plan.options); });
        if (plan.rule.program)
            cost.inX = cost.inY = (plan.rule.program->blocks[RuleProgram::iteration].callsOfWindow + 1) / 2;
        // A gradient in x takes three passes through the network, and one in y two. One more in x opens the round.
        const double passes =
            3 + std::max(1, plan.options.steps) * (3.0 * cost.inX + (game_.hasAdversary() ? 2.0 * cost.inY : 0));
        return passes * std::min(t, plan.options.window) * game_.task.batch * game_.network.multiplications();
    }

private:
    static TrainingTask taskOf(const Scenario& scenario, int rounds, const Problem* earlier, const Job& job) {
        const TrainingSpec& spec = scenario.training;
        job.begin("reading the samples", 1);
        const auto data = earlier != nullptr ? earlier->samples()->task.data : trainingData(scenario);
        if (data->recipe == nullptr) requireSamples(scenario, rounds, data->training.labels.size());
        const std::vector<int> hidden = hiddenLayersOf(spec, *data);
        checkSize(scenario, rounds, Network(*data, spec.channels, hidden), *data);
        return {.data = data,
                .channels = spec.channels,
                .hidden = hidden,
                .batch = spec.batch,
                .gamma = spec.penalty(),
                .rounds = rounds,
                .seed = scenario.run.seed};
    }

    void addWarnings(const Scenario& scenario) {
        for (const std::string& text : game_.data.warnings) warnings.push_back({text, text});
        if (game_.stream.heldOutCount() == 0)
            warnings.push_back(
                {"held out",
                 "the rounds use up every sample, so there is no test accuracy. Use fewer rounds to hold some out"});
        const std::vector<std::string> names = learnerNames(scenario);
        for (std::size_t i = 0; i < names.size() && game_.hasAdversary(); ++i) {
            if (scenario.learners[i].etaY.value * game_.task.gamma < 1) continue;  // as an auto step's 0 is
            warnings.push_back(
                {"swing " + names[i],
                 fmt::format(
                     "{} has η_y·γ ≥ 1, so its y swings about the sample and never settles. Use an eta_y below {}",
                     names[i], roundedText(1 / game_.task.gamma, 2))});
        }
    }

    TrainingGame game_;
    std::optional<double> attackRadius_;
};

Traits networkTraits(const Scenario& scenario) {
    return {.noun = "training",
            .phrase = "a network",
            .hasAdversary = scenario.training.penalty() < infinity,
            .hasSamples = true,
            .hasAttack = scenario.training.attackRadius.has_value(),
            .isSlow = true};
}

}  // namespace

extern const ProblemKind networkKind = {.claims = [](const Scenario& scenario) { return scenario.trains(); },
                                        .traits = networkTraits,
                                        .bind = bindTraining,
                                        .make = makeProblem<NetworkProblem>};

}  // namespace sodalab
