#include "core/run/path.h"

#include <algorithm>

#include "core/game/game_oracle.h"
#include "core/learner/learner.h"

namespace sodalab {
namespace {

constexpr int roundsPerNoiseState = 64;

WindowNoise noiseOf(const LearnerPlan& plan) {
    const Game& game = plan.game->game();
    return {plan.noise, plan.sigma, plan.options.window, game.xDimensions() + game.yDimensions(), plan.seed};
}

/// The noise as round t begins. It follows from an earlier state and the numbers of iterations since.
WindowNoise noiseBefore(const LearnerPlan& plan, const Path& path, int t) {
    WindowNoise noise = noiseOf(plan);
    if (!noise.isOn()) return noise;
    const int kept = (t - 1) / roundsPerNoiseState;
    noise.state = path.noise.at(static_cast<std::size_t>(kept));
    int round = t - 1;
    while (round > kept * roundsPerNoiseState && path.ends[round - 1].iterations == 0) --round;
    if (round > kept * roundsPerNoiseState) noise.redraw(round, path.ends[round - 1].iterations);
    while (++round < t) noise.slide(round);
    return noise;
}

/// A learner with its oracle, standing at a given point.
template <int size>
struct Player {
    using Oracle = GameOracle<size>;

    Player(const LearnerPlan& plan, const WindowNoise& noise, const Vec2& x, const Vec2& y, const Job& job)
        : oracle(*plan.game, noise, job),
          learner(plan.algorithm->method, oracle, plan.options, {Oracle::toVector(x), Oracle::toVector(y)}) {}

    Vec2 x() const { return Oracle::toVec2(learner.point().x); }
    Vec2 y() const { return Oracle::toVec2(learner.point().y); }

    Iterate state() const {
        Iterate now{learner.iterations(), x(), y(), Oracle::toVec2(learner.unprojectedY()), learner.stopValue()};
        if (const auto* trial = learner.lookAhead()) {
            now.trialX = Oracle::toVec2(trial->x);
            now.trialY = Oracle::toVec2(trial->y);
        }
        return now;
    }

    Oracle oracle;
    Learner<Oracle> learner;
};

bool isOnLines(const LearnerPlan& plan) {
    return plan.game->game().xDimensions() < 2 && plan.game->game().yDimensions() < 2;
}

std::string whyDiverged(const LearnerPlan& plan, int t, const Vec2& x, Vec2 y, const Job& job) {
    if (!(squaredNorm(x) <= 1e200)) return "x grew past 1e100";
    const Game& game = plan.game->game();
    if (!isFinite(y)) y = game.ySet().centre();
    for (int i = t; i > std::max(0, t - plan.options.window); --i) {
        throwIfCancelled(job.stop);
        std::string cause = game.whyUndefined(i, x, y);
        if (!cause.empty()) return cause;
    }
    return "the gradient overflowed";
}

template <int size>
Path play(const LearnerPlan& plan, const Job& job, Patience patience) {
    using Oracle = GameOracle<size>;
    Player<size> player(plan, noiseOf(plan), plan.x0, plan.y0, job);
    auto& learner = player.learner;
    const int rounds = plan.game->game().rounds();
    Path path;
    path.x.reserve(rounds + 1);
    path.y.reserve(rounds + 1);
    path.ends.reserve(rounds);
    path.x.push_back(plan.x0);
    path.y.push_back(plan.y0);
    path.threshold = learner.threshold();
    path.cost = learner.cost();
    path.window = plan.options.window;
    for (int t = 1; t <= rounds && !path.diverged(); ++t) {
        path.givenUp = (patience.endsAtCap && path.cappedRounds > 0) || path.gradientCalls > patience.mostGradientCalls;
        if (path.givenUp) break;
        if (plan.sigma > 0 && (t - 1) % roundsPerNoiseState == 0) path.noise.push_back(player.oracle.noiseState());
        if (const auto* memory = learner.memory()) {
            path.memory.push_back({Oracle::toVec2(memory->x), Oracle::toVec2(memory->y)});
        }
        learner.beginRound(t);
        learner.finishRound();
        const Status status = learner.status().value_or(Status::Diverged);
        path.ends.push_back({learner.stopValue().total(), learner.iterations(), status});
        path.x.push_back(player.x());
        path.y.push_back(player.y());
        path.iterations += learner.iterations();
        path.gradientCalls += learner.gradientCalls();
        if (status == Status::Capped) ++path.cappedRounds;
        if (status == Status::Diverged) path.whyDiverged = whyDiverged(plan, t, path.x.back(), path.y.back(), job);
        job.advance();
    }
    return path;
}

template <int size>
void replay(const LearnerPlan& plan, const Path& path, int t, const std::function<void(const Iterate&)>& visit,
            const Job& job) {
    const auto row = static_cast<std::size_t>(t - 1);
    Player<size> player(plan, noiseBefore(plan, path, t), path.x.at(row), path.y.at(row), job);
    if (auto* memory = player.learner.memory()) {
        const auto& [x, y] = path.memory.at(row);
        *memory = {GameOracle<size>::toVector(x), GameOracle<size>::toVector(y)};
    }
    player.learner.beginRound(t);
    visit(player.state());
    while (!player.learner.status()) {
        player.learner.iterate();
        visit(player.state());
    }
}

}  // namespace

Path runLearner(const LearnerPlan& plan, const Job& job, Patience patience) {
    return (isOnLines(plan) ? play<1> : play<2>)(plan, job, patience);
}

void replayRound(const LearnerPlan& plan, const Path& path, int t, const std::function<void(const Iterate&)>& visit,
                 const Job& job) {
    (isOnLines(plan) ? replay<1> : replay<2>)(plan, path, t, visit, job);
}

}  // namespace sodalab
