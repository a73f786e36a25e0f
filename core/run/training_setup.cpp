#include "core/run/training_setup.h"
#include <fmt/core.h>
#include "core/run/training_trace.h"
#include "core/scenario/training_source.h"
#include "core/support/limits.h"
#include "core/support/numbers.h"
#include "core/training/network_crew.h"

namespace sodalab {
namespace {

LearnerPlan trainingPlanOf(const LearnerSpec& spec, const Setup& setup) {
    const StepSizes usual = autoSteps(*setup.training);
    LearnerPlan plan;
    plan.training = setup.training;
    plan.algorithm = spec.algorithm;
    plan.options = optionsOf(spec, setup);
    plan.options.etaX = spec.etaX.rule == StepSize::Rule::Fixed ? spec.etaX.value : usual.x;
    plan.options.etaY = spec.etaY.rule == StepSize::Rule::Fixed ? spec.etaY.value : usual.y;
    plan.options.kappa = 0;
    if (spec.algorithm->stochastic) plan.minibatch = minibatchOf(setup.scenario, spec);
    return plan;
}

void checkSize(const Setup& setup, const Network& network, const Dataset& data) {
    constexpr double copies = 9;  // of x and of y, in a learner, its oracle and its checkpoint
    constexpr double floatsForRound = 100;
    const Scenario& scenario = setup.scenario;
    const auto weights = static_cast<double>(network.weightCount());
    double floats = 0;
    for (const LearnerSpec& learner : scenario.learners) {
        const double window =
            1.0 * std::min(learner.window.value_or(scenario.run.window), setup.rounds) * scenario.training.batch;
        const double shown = std::min<double>(window, twinsKept(data)) * (data.size() + 2);
        floats += copies * (weights + window * (data.size() + 1)) + NetworkCrew::mostShares * weights +
                  setup.rounds * (floatsForRound + shown + (data.isPlanar() ? weights : 0));
    }
    if (sizeof(float) * floats <= limits::traceBytes) return;
    throw InputError(scenario.origins.of("training.batch"),
                     "the training would pass the limit of 4 GB; use a smaller batch, window or network, or fewer "
                     "rounds or learners");
}

void addWarnings(Setup& setup) {
    const TrainingGame& game = *setup.training;
    setup.warnings.insert(setup.warnings.end(), game.data.warnings.begin(), game.data.warnings.end());
    if (game.stream.heldOutCount() == 0)
        setup.warnings.emplace_back(
            "the rounds use up every sample, so there is no test accuracy. Use fewer rounds to hold some out");
    for (std::size_t i = 0; i < setup.plans.size() && game.hasAdversary(); ++i) {
        if (setup.plans[i].options.etaY * game.task.gamma < 1) continue;
        setup.warnings.push_back(
            fmt::format("{} has η_y·γ ≥ 1, so its y swings about the sample and never settles. Use an eta_y below {}",
                        setup.names[i], roundedText(1 / game.task.gamma, 2)));
    }
}

}  // namespace

StepSizes autoSteps(const TrainingGame& game) {
    const StepSizes known = game.network.isConvolutional() ? StepSizes{0.01, 0.2} : StepSizes{0.2, 0.1};
    return {known.x, game.hasAdversary() ? std::min(known.y, 0.5 / game.task.gamma) : known.y};
}

int capOnTable(const TrainingGame& game) {
    const int iterationsInAll = std::clamp(6000 / game.data.size(), 300, 3000);
    return std::max(3, iterationsInAll / game.task.rounds);
}

void prepareTraining(Setup& setup, const Job& job, const Setup* earlier) {
    const Scenario& scenario = setup.scenario;
    const TrainingSpec& spec = scenario.training;
    job.begin("reading the samples", 1);
    const auto data =
        earlier != nullptr && hasGameOf(*earlier, scenario) ? earlier->training->task.data : trainingData(scenario);
    if (data->recipe == nullptr) requireSamples(scenario, setup.rounds, data->training.labels.size());
    const std::vector<int> hidden = hiddenLayersOf(spec, *data);
    checkSize(setup, Network(*data, spec.channels, hidden), *data);
    setup.training = std::make_shared<const TrainingGame>(
        TrainingTask{data, spec.channels, hidden, spec.batch, spec.penalty(), setup.rounds, scenario.run.seed});
    for (const LearnerSpec& learner : scenario.learners) setup.plans.push_back(trainingPlanOf(learner, setup));
    addWarnings(setup);
}

double leastWorkOf(const LearnerPlan& plan, int t) {
    const TrainingGame& game = *plan.training;
    const GradientCost cost =
        std::visit([&](auto method) { return method.cost(plan.options); }, plan.algorithm->method);
    // A gradient in x takes three passes through the network, and one in y two. One more in x opens the round.
    const double passes =
        3 + std::max(1, plan.options.steps) * (3.0 * cost.inX + (game.hasAdversary() ? 2.0 * cost.inY : 0));
    return passes * std::min(t, plan.options.window) * game.task.batch * game.network.multiplications();
}

std::string warningOfLength(const Setup& setup, int threads) {
    constexpr double multiplicationsInASecond = 4e10;  // of a good core
    constexpr double worthSaying = 120;                // seconds
    double seconds = 0;
    for (const LearnerPlan& plan : setup.plans) {
        for (int t = 1; t <= setup.rounds; ++t) seconds += leastWorkOf(plan, t) / multiplicationsInASecond / threads;
    }
    if (seconds < worthSaying) return "";
    return fmt::format(
        "this training needs about {} or more on {} {}, and several times that if its rounds take many iterations",
        durationText(seconds), threads, threads == 1 ? "core" : "cores");
}

}  // namespace sodalab
