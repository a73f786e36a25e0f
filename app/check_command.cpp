#include <fmt/core.h>

#include <iostream>

#include "app/commands.h"
#include "app/input.h"
#include "app/terminal.h"
#include "core/document/goal.h"
#include "core/problem/kinds.h"
#include "core/run/theorems.h"
#include "core/support/numbers.h"
#include "core/support/text.h"
#include "core/sweep/sweep_plan.h"
#include "core/training/dataset.h"
#include "core/training/training_game.h"

namespace sodalab {
namespace {

void printGame(const Setup& setup) {
    const Constants& c = setup.constants();
    std::cout << "f = " << plainText(setup.problem->formula()->syntax) << '\n';
    std::cout << fmt::format("{} rounds; dimensions: {} for x, {} for y\n\n", setup.rounds, setup.traits().xCoordinates,
                             setup.traits().yCoordinates);
    const auto origin = [](bool estimated, double estimate, bool isExact) {
        return estimated ? std::string(isExact ? "exact" : "estimated")
                         : fmt::format("stated (the estimate is {})", roundedText(estimate, 6));
    };
    const bool exact = c.survey.curvaturesAreExact;
    printTable(
        {{"ℓ (ell)", roundedText(c.ell, 6), origin(c.ellEstimated, c.survey.ell, exact)},
         {"μ (mu)", roundedText(c.mu, 6), c.hasAdversary ? origin(c.muEstimated, c.survey.mu, exact) : "no adversary"},
         {"κ (kappa)", roundedText(c.kappa, 6), c.mu > 0 ? "ℓ/μ" : "by convention"},
         {"M (bound)", roundedText(c.bound, 6), origin(c.boundEstimated, c.survey.bound, c.survey.boundIsExact)}},
        3);
    std::cout << "The estimates cover x_range × Y × rounds. A run checks them again at each point played.\n";
}

void printTraining(const Setup& setup) {
    const TrainingGame& game = *setup.problem->samples();
    std::cout << fmt::format("{}: {}\n", game.data.name, game.description());
    if (setup.scenario.training.table) {
        std::vector<std::string> names;
        names.reserve(game.data.features.size());
        for (const Feature& feature : game.data.features) names.push_back(feature.name);
        std::cout << fmt::format("features: {}\nclasses: {}\n", listOf(names, "and"), listOf(game.data.classes, "and"));
    }
    std::cout << fmt::format("{} rounds of {} samples, and {} held out; gamma = {}\n", setup.rounds, game.task.batch,
                             game.stream.heldOutCount(), game.task.gamma);
    std::cout << "ℓ, μ and κ are unknown, so the stop test has its x part only and no theorem is checked.\n";
}

std::string stepText(double value, const StepSize& step) {
    if (step.rule == StepSize::Rule::Schedule) return step.formula;
    const bool fixed = step.rule == StepSize::Rule::Fixed;
    return roundedText(value, 6) + (fixed ? "" : (step.rule == StepSize::Rule::Auto ? " (auto)" : " (theory)"));
}

void printLearner(const Setup& setup, std::size_t learner) {
    const LearnerOptions& options = setup.plans[learner].options;
    const LearnerSpec& spec = setup.scenario.learners[learner];
    std::cout << fmt::format("\n{}: eta_x = {}, eta_y = {}, window = {}, delta = {}\n", setup.names[learner],
                             stepText(options.etaX, spec.etaX), stepText(options.etaY, spec.etaY), options.window,
                             roundedText(options.delta));
    for (const MethodParameter& parameter : spec.algorithm->parameters())
        std::cout << fmt::format("  {} = {}\n", parameter.name,
                                 roundedText(spec.allParameters().at(parameter.name), 6));
    for (const Theorem& theorem : theoremsFor(setup, learner)) {
        std::cout << fmt::format("  {}: {}\n", theorem.name(), theorem.claim);
        for (const Hypothesis& hypothesis : theorem.hypotheses) {
            const Verdict verdict = hypothesis.verdict;
            const char* word = verdict == Verdict::Holds ? "holds" : (verdict == Verdict::Fails ? "fails" : "unknown");
            std::cout << fmt::format("    {:<8}{}\n", word, hypothesis.text);
        }
    }
}

}  // namespace

void checkCommand(const ScenarioArgument& scenario) {
    const Scenario checked = openInput(scenario, Faults::Refuse).scenario;
    checkAnswers(checked, ProgressLine().job());
    const std::size_t sweepRuns = SweepPlan(checked).runs();
    const auto setup = traitsOf(checked).isSlow ? warnOfLength(checked, 0) : prepare(checked, ProgressLine().job());
    printWarnings(textsOf(setup->warnings));
    if (!checked.title.empty()) std::cout << checked.title << '\n';
    if (setup->traits().hasLandscape) printGame(*setup);
    if (setup->traits().hasSamples) printTraining(*setup);
    for (std::size_t learner = 0; learner < setup->plans.size(); ++learner) printLearner(*setup, learner);
    if (!checked.sweep.vary.empty())
        std::cout << fmt::format("\nsweep: {} runs over {}\n", sweepRuns, listOf(checked.sweep.vary, "and"));
    const std::vector<LessonStep>& steps = setup->scenario.steps;
    for (std::size_t i = 0; i < steps.size(); ++i)
        std::cout << fmt::format("{}step {}: {}\n", i == 0 ? "\n" : "", i + 1, steps[i].title);
}

}  // namespace sodalab
