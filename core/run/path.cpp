#include "core/run/path.h"

#include <algorithm>

#include "core/game/game_oracle.h"
#include "core/learner/learner.h"

namespace sodalab {
namespace {

/// A learner with its oracle, standing at a given point.
class Player {
public:
    Player(const LearnerPlan& plan, const Vec2& x, const Vec2& y)
        : game(plan.game->game()),
          oracle(*plan.game, WindowNoise(plan.noise, plan.sigma, plan.options.window,
                                         game.xDimensions() + game.yDimensions(), plan.seed)),
          learner(plan.algorithm->make(oracle, plan.options,
                                       {toVector(x, game.xDimensions()), toVector(y, game.yDimensions())})) {}

    Iterate state() const {
        Iterate now{learner->iterations(), toVec2(learner->point().x), toVec2(learner->point().y),
                    toVec2(learner->unprojectedY()), learner->stopValue()};
        if (const Point* trial = learner->lookAhead()) {
            now.trialX = toVec2(trial->x);
            now.trialY = toVec2(trial->y);
        }
        return now;
    }

    const Game& game;
    GameOracle oracle;
    std::unique_ptr<Learner> learner;
};

std::string whyDiverged(const LearnerPlan& plan, int t, const Vec2& x, Vec2 y) {
    if (!(squaredNorm(x) <= 1e200)) return "x grew past 1e100";
    const Game& game = plan.game->game();
    if (!isFinite(y)) y = game.ySet().centre();
    for (int i = t; i > std::max(0, t - plan.options.window); --i) {
        std::string cause = game.whyUndefined(i, x, y);
        if (!cause.empty()) return cause;
    }
    return "the gradient overflowed";
}

}  // namespace

Path runLearner(const LearnerPlan& plan, const Job& job) {
    Player player(plan, plan.x0, plan.y0);
    Learner& learner = *player.learner;
    const auto rounds = static_cast<std::size_t>(player.game.rounds());
    Path path;
    path.x.reserve(rounds + 1);
    path.y.reserve(rounds + 1);
    path.ends.reserve(rounds);
    path.x.push_back(plan.x0);
    path.y.push_back(plan.y0);
    path.threshold = learner.threshold();
    for (int t = 1; t <= player.game.rounds() && !path.diverged(); ++t) {
        if (plan.sigma > 0) path.noise.push_back(player.oracle.noiseState());
        if (const Point* memory = learner.memory()) path.memory.push_back({toVec2(memory->x), toVec2(memory->y)});
        learner.beginRound(t);
        while (!learner.status()) {
            throwIfCancelled(job.stop);
            learner.iterate();
        }
        const Status status = learner.status().value_or(Status::Diverged);
        path.ends.push_back({learner.stopValue().total(), learner.gradientCalls(), learner.iterations(), status});
        path.x.push_back(toVec2(learner.point().x));
        path.y.push_back(toVec2(learner.point().y));
        path.iterations += learner.iterations();
        path.gradientCalls += learner.gradientCalls();
        if (status == Status::Capped) ++path.cappedRounds;
        if (status == Status::Diverged) path.whyDiverged = whyDiverged(plan, t, path.x.back(), path.y.back());
        job.advance();
    }
    return path;
}

void replayRound(const LearnerPlan& plan, const Path& path, int t, const std::function<void(const Iterate&)>& visit,
                 const Job& job) {
    const auto row = static_cast<std::size_t>(t - 1);
    Player player(plan, path.x.at(row), path.y.at(row));
    if (!path.noise.empty()) player.oracle.noiseState() = path.noise.at(row);
    if (Point* memory = player.learner->memory()) {
        const auto& [x, y] = path.memory.at(row);
        *memory = {toVector(x, player.game.xDimensions()), toVector(y, player.game.yDimensions())};
    }
    player.learner->beginRound(t);
    visit(player.state());
    while (!player.learner->status()) {
        throwIfCancelled(job.stop);
        player.learner->iterate();
        visit(player.state());
    }
}

}  // namespace sodalab
