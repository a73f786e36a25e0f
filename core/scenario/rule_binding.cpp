#include "core/scenario/rule_binding.h"
#include "core/support/limits.h"

#include <fmt/core.h>

namespace sodalab {
namespace {

[[noreturn]] void rethrowIn(const Scenario& scenario, const MethodSpec& method, const RuleError& error) {
    const std::string key = fmt::format("method.{}.{}", method.name, error.at.block);
    throw RuleError(error.at, error, scenario.origins.of(key), key);
}

void checkAutoSteps(const Scenario& scenario, const Algorithm& method) {
    for (const auto& [name, text] : {std::pair("auto_x", method.spec.autoX), {"auto_y", method.spec.autoY}}) {
        const std::string key = fmt::format("method.{}.{}", method.key, name);
        try {
            if (!text.empty())
                autoStepFormula(method.spec, text, {{"eta_x", 1}, {"eta_y", 1}, {"ell", 1}, {"mu", 1}, {"kappa", 1}});
        } catch (const FormulaError& error) {
            throw FormulaError(error, {text, scenario.origins.of(key), key});
        }
    }
}

}  // namespace

RuleSide sideOf(const Set& set) {
    double extent = 0;
    for (const Interval& side : set.bounds()) extent = std::max({extent, -side.low, side.high});
    return {set.dimensions(), set.confines(), set.confines() ? 1e-10 * extent : 0};
}

RuleInputs ruleInputsOf(const Scenario& scenario, const LearnerSpec& learner, const RuleGround& ground) {
    const bool atOnce = learner.takes(Knob::Order) && learner.order == Order::Simultaneous;
    RuleInputs inputs{atOnce ? *findAlgorithm("online-gda") : learner.algorithm, learner.allParameters(), ground.x,
                      ground.y, ground.hasHessians};
    inputs.numbers.insert(ground.constants.begin(), ground.constants.end());
    inputs.numbers["w"] = learner.window.value_or(scenario.run.window);
    return inputs;
}

std::shared_ptr<const RuleProgram> compileRuleOf(const Scenario& scenario, const RuleInputs& inputs) {
    const MethodSpec& method = inputs.algorithm->spec;
    std::shared_ptr<const RuleProgram> program;
    try {
        program = compileRule(inputs);
    } catch (const RuleError& error) {
        rethrowIn(scenario, method, error);
    }
    if (static_cast<double>(sizeof(double) * program->memorySize) <= limits::traceBytes) return program;
    refuse(scenario, "method." + method.name,
           "its values would pass the limit of 4 GB; shorten the rule, or use a smaller game");
}

StepSchedules schedulesOf(const Scenario& scenario, std::size_t learner, const LearnerSpec& spec,
                          const RuleGround& ground) {
    const auto scheduleOf = [&](const char* name, const StepSize& step) -> std::optional<StepSchedule> {
        if (step.rule != StepSize::Rule::Schedule) return std::nullopt;
        NamedNumbers numbers = ground.constants;
        numbers["w"] = spec.window.value_or(scenario.run.window);
        const std::string place = scenario.origins.of(fmt::format("learner {}, {}", learner + 1, name));
        try {
            return StepSchedule(place, step.formula, std::move(numbers));
        } catch (const FormulaError& error) {
            throw FormulaError(
                FormulaError(error.span, error.problem()),
                {step.formula, place, fmt::format("learner.{}.{}", learnerNames(scenario)[learner], name)});
        }
    };
    return {scheduleOf("eta_x", spec.etaX), scheduleOf("eta_y", spec.etaY)};
}

void checkRules(const Scenario& scenario, const RuleGround& ground) {
    const auto check = [&](const RuleInputs& inputs) {
        try {
            graphOf(inputs);
        } catch (const RuleError& error) {
            rethrowIn(scenario, inputs.algorithm->spec, error);
        }
    };
    const auto isSimplex = [](const PlayerSpec& player) { return player.given.shape() == Set::Shape::Simplex; };
    std::vector<AlgorithmRef> idle = scenario.methods;
    for (std::size_t i = 0; i < scenario.learners.size(); ++i) {
        const LearnerSpec& learner = scenario.learners[i];
        schedulesOf(scenario, i, learner, ground);
        if (learner.algorithm->spec.needsSimplices &&
            !(isSimplex(scenario.game.x) && (ground.y.size == 0 || isSimplex(scenario.game.y))))
            refuse(scenario, fmt::format("learner {}, algorithm", i + 1),
                   fmt::format("{} moves probabilities; give both players a simplex, or choose another method",
                               learner.algorithm->key));
        const bool isShipped = std::ranges::count(scenario.methods, learner.algorithm) == 0;
        if (!isShipped || (!ground.hasHessians && !learner.algorithm->hasFastPath))
            check(ruleInputsOf(scenario, learner, ground));
        std::erase(idle, learner.algorithm);
    }
    for (const AlgorithmRef& method : idle) {
        LearnerSpec learner;
        learner.follow(method);
        check(ruleInputsOf(scenario, learner, {{{"ell", 1}, {"mu", 1}, {"kappa", 1}}, ground.x, ground.y}));
    }
    for (const AlgorithmRef& method : scenario.methods) checkAutoSteps(scenario, *method);
}

}  // namespace sodalab
