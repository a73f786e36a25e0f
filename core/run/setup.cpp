#include "core/run/setup.h"
#include <fmt/core.h>
#include <tuple>
#include "core/problem/kinds.h"
#include "core/support/numbers.h"

namespace sodalab {
namespace {

/// Warns of a start that the projection moves.
std::vector<double> startIn(const Set& set, char player, const std::vector<double>& given,
                            std::vector<Warning>& warnings) {
    const std::vector<double> asked = wholeStart(set, given);
    std::vector<double> start = asked;
    if (!given.empty()) set.projectInPlace(start);
    const auto isNear = [&](double a, double b) { return std::abs(a - b) <= 1e-9 * set.diameter(); };
    if (std::ranges::equal(asked, start, isNear)) return start;
    const Warning warning{fmt::format("start {}", player),
                          fmt::format("the start {}0 = {} lies outside its set, so it is projected to {}", player,
                                      roundedText(asked), roundedText(start))};
    if (std::ranges::count(warnings, warning.text, &Warning::text) == 0) warnings.push_back(warning);
    return start;
}

}  // namespace

LearnerPlan planOf(const Setup& setup, std::size_t learner, const LearnerSpec& spec, std::vector<Warning>& warnings) {
    const RunSpec& run = setup.scenario.run;
    LearnerPlan plan;
    plan.problem = setup.problem;
    plan.algorithm = spec.algorithm;
    plan.options = {.delta = spec.delta.value_or(run.delta),
                    .window = spec.window.value_or(run.window),
                    .maxInner = spec.maxInner.value_or(setup.cap()),
                    .simultaneous = spec.order == Order::Simultaneous,
                    .ascentSteps = spec.ascentSteps,
                    .steps = spec.hasStopTest() ? 0 : spec.steps};
    if (setup.traits().hasPoints) {
        plan.x0 = startIn(setup.problem->xSet, 'x', spec.x0.empty() ? run.x0 : spec.x0, warnings);
        plan.y0 = startIn(setup.problem->ySet, 'y', spec.y0.empty() ? run.y0 : spec.y0, warnings);
    }
    setup.problem->complete(plan, spec, setup.scenario);

    const RuleGround ground = setup.problem->ground(plan.options.window);
    plan.schedules = schedulesOf(setup.scenario, learner, spec, ground);
    std::tie(plan.options.etaX, plan.options.etaY) = plan.schedules.at(plan.options, 1, 1, 1);
    plan.rule.inputs = ruleInputsOf(setup.scenario, spec, ground);
    plan.rule.inputs.isNoisy = plan.sigma > 0;
    const bool leavesFastPath = spec.takes(Knob::Until) && (plan.sigma > 0 || spec.hasStopTest());
    if (!spec.algorithm->hasFastPath || leavesFastPath)
        plan.rule.program = compileRuleOf(setup.scenario, plan.rule.inputs);
    return plan;
}

std::shared_ptr<const Setup> prepare(const Scenario& scenario, const Job& job, const Setup* earlier,
                                     const BoundScenario* bound) {
    std::optional<BoundScenario> fresh;
    if (bound == nullptr) bound = &fresh.emplace(bindScenario(scenario));
    const bool reuses = earlier != nullptr && earlier->servesToo(scenario);
    const auto problem = kindOf(scenario).make(scenario, *bound, reuses ? earlier->problem.get() : nullptr, job);
    problem->traits = traitsOf(scenario);
    problem->rounds = bound->rounds;
    auto setup = std::make_shared<Setup>(Setup{.scenario = scenario,
                                               .rounds = bound->rounds,
                                               .problem = problem,
                                               .names = learnerNames(scenario),
                                               .dates = bound->dates});
    for (const std::string& text : bound->warnings) setup->warnings.push_back({text, text});
    setup->warnings.insert(setup->warnings.end(), problem->warnings.begin(), problem->warnings.end());
    const Resolved* resolved = resolvedOf(scenario);
    for (std::size_t i = 0; i < scenario.learners.size(); ++i) {
        LearnerOptions& options =
            setup->plans.emplace_back(planOf(*setup, i, scenario.learners[i], setup->warnings)).options;
        if (resolved != nullptr) std::tie(options.etaX, options.etaY) = std::tie(resolved->etaX[i], resolved->etaY[i]);
    }
    std::ranges::stable_partition(setup->warnings,
                                  [](const Warning& warning) { return warning.topic.starts_with("start "); });
    return setup;
}

std::string warningOfLength(const Setup& setup, int threads) {
    constexpr double multiplicationsInASecond = 4e10;  // of a good core
    constexpr double worthSaying = 120;                // seconds
    double seconds = 0;
    for (const LearnerPlan& plan : setup.plans) {
        for (int t = 1; t <= setup.rounds; ++t)
            seconds += setup.problem->workOf(plan, t) / multiplicationsInASecond / threads;
    }
    if (seconds < worthSaying) return "";
    return fmt::format(
        "this training needs about {} or more on {} {}, and several times that if its rounds take many iterations",
        durationText(seconds), threads, threads == 1 ? "core" : "cores");
}

}  // namespace sodalab
