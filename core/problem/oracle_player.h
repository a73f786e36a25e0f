#pragma once

#include "core/learner/learner.h"
#include "core/problem/problem.h"

namespace sodalab {

/// A learner on a formula game, whose oracle is a GameOracle or a VectorOracle made from `Window`.
template <class AnyOracle, class Window>
class OraclePlayer final : public Player {
public:
    OraclePlayer(const Window& window, const LearnerPlan& plan, Path& path, const Job& job)
        : window_(window),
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
        learner_.beginRound(t);
        learner_.finishRound();
        addPoint();
        return {learner_.stopValue().total(), learner_.iterations(), *learner_.status()};
    }

    std::string whyDiverged(int t) const override {
        const auto& [x, y] = learner_.point();
        if (!(x.squaredNorm() <= 1e200)) return "x grew past 1e100";
        if (y.squaredNorm() > 1e200) return "y grew past 1e100";
        const std::span<const double> reply =
            y.allFinite() ? spanOf(y) : std::span(window_.game().ySet().wholeCentre());
        for (int i = t; i > std::max(0, t - window_.window()); --i) {
            throwIfCancelled(stop_);
            std::string cause = window_.game().whyUndefined(i, spanOf(x), reply);
            if (!cause.empty()) return cause;
        }
        return "the gradient overflowed";
    }

    static void replay(const Window& window, const LearnerPlan& plan, const Path& path, int t, const IterateSink& visit,
                       const Job& job) {
        const auto row = static_cast<std::size_t>(t - 1);
        const Problem& problem = *plan.problem;
        AnyOracle oracle(window, problem.xSet, problem.ySet, noiseBefore(plan, path, t), job);
        AnyLearner learner(plan.algorithm->method, oracle, plan.options,
                           {AnyOracle::toVector(path.x.whole(row)), AnyOracle::toVector(path.y.whole(row))});
        if (auto* memory = learner.memory()) *memory = std::any_cast<const Notes&>(path.notes).memory.at(row);
        const bool isLarge = problem.xSet.dimensions() > 2 || problem.ySet.dimensions() > 2;
        for (learner.beginRound(t);; learner.iterate()) {
            Iterate now{pointsOf<Vec2>(problem, learner, firstTwo), learner.iterations(), learner.stopValue()};
            if (isLarge) {
                const auto copy = [](std::span<const double> entries) {
                    return std::vector(entries.begin(), entries.end());
                };
                now.whole = std::make_shared<const IteratePoints<std::vector<double>>>(
                    pointsOf<std::vector<double>>(problem, learner, copy));
            }
            visit(now);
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
    };

    static std::span<const double> spanOf(const typename AnyOracle::Vector& vector) {
        return {vector.data(), static_cast<std::size_t>(vector.size())};
    }

    template <class Point>
    static IteratePoints<Point> pointsOf(const Problem& problem, const AnyLearner& learner, const auto& convert) {
        const auto [x, y] = std::pair(spanOf(learner.point().x), spanOf(learner.point().y));
        IteratePoints<Point> points{convert(x), convert(y),
                                    convert(problem.xSet.aimOf(x, spanOf(learner.unprojectedX()))),
                                    convert(problem.ySet.aimOf(y, spanOf(learner.unprojectedY())))};
        if (const auto* trial = learner.lookAhead())
            points.trial = {convert(spanOf(trial->x)), convert(spanOf(trial->y))};
        return points;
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

    const Window& window_;
    Path& path_;
    Notes& notes_;
    std::stop_token stop_;
    AnyOracle oracle_;
    AnyLearner learner_;
};

}  // namespace sodalab
