#pragma once

#include "core/metrics/constants.h"
#include "core/metrics/scores.h"
#include "core/problem/path.h"
#include "core/scenario/rule_binding.h"
#include "core/scenario/scenario.h"
#include "core/scenario/traits.h"

namespace sodalab {

class Landscape;
class Problem;
class Referee;
struct TrainingGame;

/// A learner's rule. One on its fast path has no program, but can be compiled to show what it is the same as.
struct PlannedRule {
    RuleInputs inputs{algorithms().front()};
    std::shared_ptr<const RuleProgram> program{};

    bool operator==(const PlannedRule& other) const {
        return !program == !other.program && (!program || inputs == other.inputs);
    }
};

/// All that decides a learner's path.
struct LearnerPlan {
    std::shared_ptr<const Problem> problem;
    AlgorithmRef algorithm = algorithms().front();
    LearnerOptions options;  // with a schedule, it has the first iteration's steps
    StepSchedules schedules;
    PlannedRule rule;
    std::vector<double> x0;
    std::vector<double> y0;
    double sigma = 0;
    NoiseKind noise = NoiseKind::Gaussian;
    std::uint64_t seed = 1;
    int minibatch = 0;

    bool movesAtOnce() const {
        return rule.program ? rule.program->movesAtOnce
                            : algorithm->ask([&](auto method) { return method.movesAtOnce(options); });
    }
    /// The problem's, through this learner's window.
    std::shared_ptr<const Landscape> landscape() const;
    bool operator==(const LearnerPlan&) const = default;
};

/// A learner with its oracle. It adds its points and its notes to the path that it was made for.
class Player {
public:
    virtual ~Player() = default;

    /// Throws Cancelled, and is then of no further use.
    virtual RoundEnd playRound(int t) = 0;
    virtual std::string whyDiverged(int t) const = 0;
};

/// How much of one plan's trace serves another.
enum class Likeness : std::uint8_t { None, Rounds, Whole };

/// The functions f_1…f_T over two sets of any size, such as a formula or a network's loss. Immutable, so threads share
/// it.
class Problem {
public:
    virtual ~Problem() = default;

    /// Whether a problem for `edited` could be built from the dear parts of this one, which was made for `own`.
    virtual bool servesToo(const Scenario& own, const Scenario& edited) const = 0;
    virtual StepSizes autoSteps(const Algorithm& algorithm) const = 0;
    virtual RuleGround ground(int window) const = 0;
    /// Settles the steps that follow no schedule, κ and the noise. Throws InputError.
    virtual void complete(LearnerPlan& plan, const LearnerSpec& spec, const Scenario& scenario) const = 0;
    /// Of a plan of this problem, and one of any.
    virtual Likeness likeness(const LearnerPlan& own, const LearnerPlan& other) const = 0;

    /// Sets the path's threshold and cost. Only a slow problem is ever asked to go on from a path that has rounds.
    virtual std::unique_ptr<Player> player(const LearnerPlan& plan, Path& path, const Job& job) const = 0;
    /// After the last round.
    virtual void conclude(Path& /*path*/, const Job& /*job*/) const {}
    virtual std::vector<Score> scores(const LearnerPlan& plan, const Path& path, const Job& job) const = 0;
    /// Visits round t's iterations as they were, noise included. Without points, they have only their stop values.
    virtual void replay(const LearnerPlan& plan, const Path& path, int t, const IterateSink& visit,
                        const Job& job) const = 0;

    // What more it can give. Each is null unless its traits say so.
    virtual const Formula* formula() const { return nullptr; }
    virtual const Referee* referee() const { return nullptr; }
    virtual std::shared_ptr<const Landscape> landscape(int /*window*/) const { return nullptr; }
    virtual const Constants* constants() const { return nullptr; }
    virtual const TrainingGame* samples() const { return nullptr; }
    /// A scenario whose run the pictures set beside this one's.
    virtual std::optional<Scenario> companionOf(const Scenario& /*scenario*/) const { return std::nullopt; }
    /// Of a slow problem: about so many multiplications in round t, if it takes one iteration.
    virtual double workOf(const LearnerPlan& /*plan*/, int /*t*/) const { return 0; }

    Traits traits;
    int rounds = 0;
    Set xSet;
    Set ySet;
    std::vector<Warning> warnings;
    std::optional<int> budget;      // a default for run.max_inner that rounds are meant to reach
    double secondsUnseen = 0.3;     // for which a slow run is not yet shown, since it may be done by then
    double secondsForMeasures = 0;  // of the time that it took to make, what no learner needed
};

inline std::shared_ptr<const Landscape> LearnerPlan::landscape() const {
    return problem->landscape(options.window);
}

}  // namespace sodalab
