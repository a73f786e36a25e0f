#include "core/problem/formula_player.h"

#include "core/game/game_oracle.h"
#include "core/learner/learner.h"

namespace sodalab {
namespace {

constexpr int roundsPerNoiseState = 64;

struct ReplayNotes {
    std::vector<NoiseState> noise;            // as every 64th round begins, from the first on; empty without noise
    std::vector<std::array<Vec2, 2>> memory;  // Learner::memory() as each round begins; empty if it has none
};

WindowNoise noiseOf(const LearnerPlan& plan) {
    const int dimensions = plan.problem->xSet.dimensions() + plan.problem->ySet.dimensions();
    return {plan.noise, plan.sigma, plan.options.window, dimensions, plan.seed};
}

/// The noise as round t begins. It follows from an earlier state and the numbers of iterations since.
WindowNoise noiseBefore(const LearnerPlan& plan, const Path& path, int t) {
    WindowNoise noise = noiseOf(plan);
    if (!noise.isOn()) return noise;
    const int kept = (t - 1) / roundsPerNoiseState;
    noise.state = std::any_cast<const ReplayNotes&>(path.notes).noise.at(static_cast<std::size_t>(kept));
    int round = t - 1;
    while (round > kept * roundsPerNoiseState && path.ends[round - 1].iterations == 0) --round;
    if (round > kept * roundsPerNoiseState) noise.redraw(round, path.ends[round - 1].iterations);
    while (++round < t) noise.slide(round);
    return noise;
}

bool isOnLines(const LearnerPlan& plan) {
    return plan.problem->xSet.dimensions() < 2 && plan.problem->ySet.dimensions() < 2;
}

template <int size>
class FormulaPlayer final : public Player {
public:
    using Oracle = GameOracle<size>;

    FormulaPlayer(const LearnerPlan& plan, Path& path, const Job& job)
        : game_(*plan.landscape()),
          path_(path),
          notes_(path.notes.emplace<ReplayNotes>()),
          stop_(job.stop),
          oracle_(game_, noiseOf(plan), job),
          learner_(plan.algorithm->method, oracle_, plan.options,
                   {Oracle::toVector(firstTwo(plan.x0)), Oracle::toVector(firstTwo(plan.y0))}) {
        path.threshold = learner_.threshold();
        path.cost = learner_.cost();
        addPoint();
    }

    RoundEnd playRound(int t) override {
        if (oracle_.isNoisy() && (t - 1) % roundsPerNoiseState == 0) notes_.noise.push_back(oracle_.noiseState());
        if (const auto* memory = learner_.memory())
            notes_.memory.push_back({Oracle::toVec2(memory->x), Oracle::toVec2(memory->y)});
        learner_.beginRound(t);
        learner_.finishRound();
        addPoint();
        return {learner_.stopValue().total(), learner_.iterations(), *learner_.status()};
    }

    std::string whyDiverged(int t) const override {
        if (!(squaredNorm(path_.x.back()) <= 1e200)) return "x grew past 1e100";
        const Vec2 y = isFinite(path_.y.back()) ? path_.y.back() : game_.game().ySet().centre();
        for (int i = t; i > std::max(0, t - game_.window()); --i) {
            throwIfCancelled(stop_);
            std::string cause = game_.game().whyUndefined(i, path_.x.back(), y);
            if (!cause.empty()) return cause;
        }
        return "the gradient overflowed";
    }

private:
    void addPoint() {
        path_.x.add(Oracle::toVec2(learner_.point().x));
        path_.y.add(Oracle::toVec2(learner_.point().y));
    }

    const WindowedGame& game_;
    Path& path_;
    ReplayNotes& notes_;
    std::stop_token stop_;
    Oracle oracle_;
    Learner<Oracle> learner_;
};

template <int size>
void replay(const LearnerPlan& plan, const Path& path, int t, const IterateSink& visit, const Job& job) {
    using Oracle = GameOracle<size>;
    const auto row = static_cast<std::size_t>(t - 1);
    Oracle oracle(*plan.landscape(), noiseBefore(plan, path, t), job);
    Learner<Oracle> learner(plan.algorithm->method, oracle, plan.options,
                            {Oracle::toVector(path.x[row]), Oracle::toVector(path.y[row])});
    if (auto* memory = learner.memory()) {
        const auto& [x, y] = std::any_cast<const ReplayNotes&>(path.notes).memory.at(row);
        *memory = {Oracle::toVector(x), Oracle::toVector(y)};
    }
    for (learner.beginRound(t);; learner.iterate()) {
        Iterate now{.k = learner.iterations(),
                    .x = Oracle::toVec2(learner.point().x),
                    .y = Oracle::toVec2(learner.point().y),
                    .unprojectedY = Oracle::toVec2(learner.unprojectedY()),
                    .stop = learner.stopValue()};
        if (const auto* trial = learner.lookAhead()) {
            now.trialX = Oracle::toVec2(trial->x);
            now.trialY = Oracle::toVec2(trial->y);
        }
        visit(now);
        if (learner.status()) return;
    }
}

}  // namespace

std::unique_ptr<Player> formulaPlayer(const LearnerPlan& plan, Path& path, const Job& job) {
    if (isOnLines(plan)) return std::make_unique<FormulaPlayer<1>>(plan, path, job);
    return std::make_unique<FormulaPlayer<2>>(plan, path, job);
}

void replayFormula(const LearnerPlan& plan, const Path& path, int t, const IterateSink& visit, const Job& job) {
    (isOnLines(plan) ? replay<1> : replay<2>)(plan, path, t, visit, job);
}

}  // namespace sodalab
