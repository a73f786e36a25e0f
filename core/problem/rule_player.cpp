#include "core/problem/rule_player.h"

#include <fmt/core.h>

#include "core/problem/formula_player.h"
#include "core/problem/landscape.h"
#include "core/solver/dense.h"
#include "core/support/limits.h"

namespace sodalab {
namespace {

/// RuleLearner::state() as each round begins, one after the other.
struct RuleNotes {
    std::vector<double> states;
    std::size_t size = 0;
};

struct RuleRunner {
    RuleRunner(const RuleProgram& program, const LearnerPlan& plan, const Job& job, bool watches)
        : oracle(plan.landscape()->oracle(plan.problem->xSet, plan.problem->ySet, job)),
          learner(program, *oracle, plan.options, plan.schedules, machineOptionsOf(plan, job, watches)) {
        learner.start(plan.x0, plan.y0);
    }

    void resume(const Path& path, int t) {
        const auto& notes = std::any_cast<const RuleNotes&>(path.notes);
        const RuleStep* inStart = learner.machine.firstUndefined;
        learner.restore(std::span(notes.states).subspan((t - 1) * notes.size, notes.size));
        learner.beginRound(t);
        if (t == 1 && inStart != nullptr) learner.machine.firstUndefined = inStart;
    }

    std::unique_ptr<RuleOracle> oracle;
    RuleLearner learner;
};

class RulePlayer final : public Player {
public:
    RulePlayer(const LearnerPlan& plan, Path& path, const Job& job)
        : plan_(plan),
          path_(path),
          notes_(path.notes.emplace<RuleNotes>()),
          job_{job.stop},
          runner_(*plan.rule.program, plan, job, false) {
        path.threshold = learner_.threshold();
        notes_.size = learner_.state().size();
        const std::size_t numbers = notes_.size * plan.problem->rounds;
        if (static_cast<double>(sizeof(double) * numbers) > limits::traceBytes)
            throw InputError(
                "run.rounds",
                fmt::format("with the memory of {}, the run's trace would pass the limit of 4 GB; use fewer rounds",
                            plan.algorithm->key));
        notes_.states.reserve(numbers);
        path.calls.reserve(plan.problem->rounds);
        addPoint();
    }

    RoundEnd playRound(int t) override {
        learner_.addStateTo(notes_.states);
        learner_.beginRound(t);
        learner_.finishRound();
        addPoint();
        path_.calls.push_back(learner_.gradientCalls());
        return {learner_.stopValue().total(), learner_.iterations(), *learner_.status()};
    }

    /// The round is played again, by a machine that watches each value.
    std::string whyDiverged(int t) const override {
        RuleRunner again(*plan_.rule.program, plan_, job_, true);
        for (again.resume(path_, t); !again.learner.status();) again.learner.iterate();
        const std::string cause = again.learner.whyDiverged();
        path_.isRulesFault = !cause.empty();
        return cause.empty() ? whyLost(plan_, learner_.x(), learner_.y(), t, job_.stop) : cause;
    }

private:
    void addPoint() {
        path_.x.add(learner_.x());
        path_.y.add(learner_.y());
    }

    const LearnerPlan& plan_;
    Path& path_;
    RuleNotes& notes_;
    Job job_;
    RuleRunner runner_;
    RuleLearner& learner_ = runner_.learner;
};

std::shared_ptr<const LineValues> lineValuesOf(const RuleProgram& program, const RuleMachine& machine) {
    auto lines = std::make_shared<LineValues>();
    for (const std::vector<Place>& places : program.shown) {
        std::vector<LineValue>& values = lines->emplace_back();
        for (const Place place : places)
            values.push_back({firstTwo(machine[place]), asCoordinates(machine[place]).norm(), place.size});
    }
    return lines;
}

}  // namespace

RuleMachine::Options machineOptionsOf(const LearnerPlan& plan, const Job& job, bool watches) {
    const int dimensions = plan.sigma > 0 ? plan.rule.inputs.x.size + plan.rule.inputs.y.size : 1;
    return {
        plan.options.window, {plan.noise, plan.sigma, plan.options.window, dimensions, plan.seed}, job.stop, watches};
}

std::unique_ptr<Player> rulePlayer(const LearnerPlan& plan, Path& path, const Job& job) {
    return std::make_unique<RulePlayer>(plan, path, job);
}

void replayRule(const LearnerPlan& plan, const Path& path, int t, const IterateSink& visit, const Job& job) {
    const auto program = compileRule(plan.rule.inputs, true);
    RuleRunner runner(*program, plan, job, true);
    RuleLearner& learner = runner.learner;
    const RuleMachine& machine = learner.machine;
    for (runner.resume(path, t);; learner.iterate()) {
        const bool hasMoved = learner.iterations() > 0;
        Iterate now = iterateOf(*plan.problem,
                                {learner.x(), learner.y(), hasMoved ? machine[program->aims[0]] : learner.x(),
                                 hasMoved ? machine[program->aims[1]] : learner.y()},
                                learner.iterations(), learner.stopValue(), {machine[Cell::EtaX], machine[Cell::EtaY]});
        now.lines = lineValuesOf(*program, machine);
        visit(now);
        if (learner.status()) return;
    }
}

}  // namespace sodalab
