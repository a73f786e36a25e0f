#pragma once

#include "core/learner/learner.h"
#include "core/problem/formula_player.h"
#include "core/problem/scheduled.h"

namespace sodalab {

/// A learner on a formula game, whose oracle is a GameOracle or a VectorOracle made from `Window`.
template <class AnyOracle, class Window>
class OraclePlayer final : public Player {
public:
    OraclePlayer(const Window& window, const LearnerPlan& plan, Path& path, const Job& job)
        : plan_(plan),
          path_(path),
          notes_(path.notes.emplace<Notes>()),
          stop_(job.stop),
          oracle_(window, plan.problem->xSet, plan.problem->ySet, noiseOf(plan), job),
          learner_(plan.algorithm->method, oracle_, plan.options,
                   {AnyOracle::toVector(plan.x0), AnyOracle::toVector(plan.y0)}) {
        path.threshold = learner_.threshold();
        path.cost = learner_.cost();
        addPoint();
    }

    RoundEnd playRound(int t) override {
        if (oracle_.isNoisy() && (t - 1) % roundsPerNoiseState == 0) notes_.noise.push_back(oracle_.noise().state);
        if (const auto* memory = learner_.memory()) notes_.memory.push_back(*memory);
        if (plan_.schedules.changeInRound()) notes_.before.push_back(path_.iterations);
        beginRound(learner_, plan_, t, path_.iterations);
        finishRound(learner_, plan_, t, path_.iterations);
        addPoint();
        return {learner_.stopValue().total(), learner_.iterations(), *learner_.status()};
    }

    std::string whyDiverged(int t) const override {
        return whyLost(plan_, spanOf(learner_.point().x), spanOf(learner_.point().y), t, stop_);
    }

    static void replay(const Window& window, const LearnerPlan& plan, const Path& path, int t, const IterateSink& visit,
                       const Job& job) {
        const auto row = static_cast<std::size_t>(t - 1);
        const Problem& problem = *plan.problem;
        AnyOracle oracle(window, problem.xSet, problem.ySet, noiseBefore(plan, path, t), job);
        AnyLearner learner(plan.algorithm->method, oracle, plan.options,
                           {AnyOracle::toVector(path.x.whole(row)), AnyOracle::toVector(path.y.whole(row))});
        const auto& notes = std::any_cast<const Notes&>(path.notes);
        if (auto* memory = learner.memory()) *memory = notes.memory.at(row);
        const std::int64_t before = notes.before.empty() ? 0 : notes.before.at(row);
        for (beginRound(learner, plan, t, before);; iterate(learner, plan, t, before)) {
            IteratePoints<std::span<const double>> points{spanOf(learner.point().x), spanOf(learner.point().y),
                                                          spanOf(learner.unprojectedX()),
                                                          spanOf(learner.unprojectedY())};
            if (const auto* trial = learner.lookAhead()) points.trial = {spanOf(trial->x), spanOf(trial->y)};
            const int k = std::max(1, learner.iterations());
            visit(iterateOf(problem, points, learner.iterations(), learner.stopValue(),
                            plan.schedules.at(plan.options, t, k, before + k)));
            if (learner.status()) return;
        }
    }

private:
    using AnyLearner = Learner<typename AnyOracle::Seen>;
    using Noise = typename AnyOracle::Noise;
    static constexpr int roundsPerNoiseState = 64;

    struct Notes {
        std::vector<typename Noise::State> noise;  // as every 64th round begins, from the first on; empty without noise
        std::vector<typename AnyOracle::Point> memory;  // Learner::memory() as each round begins; empty if it has none
        std::vector<std::int64_t> before;  // the iterations so far as each round begins, if a schedule may count them
    };

    static std::span<const double> spanOf(const typename AnyOracle::Vector& vector) {
        return {vector.data(), static_cast<std::size_t>(vector.size())};
    }

    static Noise noiseOf(const LearnerPlan& plan) {
        const int dimensions = plan.problem->xSet.dimensions() + plan.problem->ySet.dimensions();
        return {plan.noise, plan.sigma, plan.options.window, dimensions, plan.seed};
    }

    /// The noise as round t begins. It follows from an earlier state and the numbers of iterations since.
    static Noise noiseBefore(const LearnerPlan& plan, const Path& path, int t) {
        Noise noise = noiseOf(plan);
        if (!noise.isOn()) return noise;
        const int kept = (t - 1) / roundsPerNoiseState;
        noise.state = std::any_cast<const Notes&>(path.notes).noise.at(static_cast<std::size_t>(kept));
        int round = t - 1;
        while (round > kept * roundsPerNoiseState && path.ends[round - 1].iterations == 0) --round;
        if (round > kept * roundsPerNoiseState) noise.redraw(round, path.ends[round - 1].iterations);
        while (++round < t) noise.slide(round);
        return noise;
    }

    void addPoint() {
        path_.x.add(spanOf(learner_.point().x));
        path_.y.add(spanOf(learner_.point().y));
    }

    const LearnerPlan& plan_;
    Path& path_;
    Notes& notes_;
    std::stop_token stop_;
    AnyOracle oracle_;
    AnyLearner learner_;
};

}  // namespace sodalab
