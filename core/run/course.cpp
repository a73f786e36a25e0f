#include "core/run/course.h"

namespace sodalab {

Course::Course(LearnerPlan given, Trace from) : plan(std::move(given)), trace_(std::move(from)) {
    if (isFinished()) return;
    const Traits& traits = plan.problem->traits;
    path_.x = Points(traits.xCoordinates);
    path_.y = Points(traits.yCoordinates);
    path_.window = plan.options.window;
    if (trace_.path) path_ = *trace_.path;
    path_.ends.reserve(plan.problem->rounds);
    for (Points* points : {&path_.x, &path_.y}) points->reserve(traits.hasPoints ? plan.problem->rounds + 1 : 0);
}

void Course::play(int rounds, const Job& job, Patience patience) {
    if (!player_) player_ = plan.problem->player(plan, path_, job);
    trace_ = {};
    for (; rounds > 0 && hasRoundsLeft(); --rounds) {
        path_.givenUp =
            (patience.endsAtCap && path_.cappedRounds > 0) || path_.gradientCalls > patience.mostGradientCalls;
        if (path_.givenUp) break;
        const int t = path_.rounds() + 1;
        const RoundEnd end = path_.ends.emplace_back(player_->playRound(t));
        path_.iterations += end.iterations;
        path_.gradientCalls += path_.gradientCallsIn(t);
        const int last = std::max(1, end.iterations);
        path_.largestEtaY =
            std::max(path_.largestEtaY,
                     plan.schedules.at(plan.options, t, last, path_.iterations - end.iterations + last).second);
        if (end.status == Status::Capped) ++path_.cappedRounds;
        if (end.status == Status::Diverged) path_.whyDiverged = player_->whyDiverged(t);
        job.advance();
    }
    if (!hasRoundsLeft()) player_.reset();
}

void Course::finish(const Job& job) {
    plan.problem->conclude(path_, job);
    auto scores = std::make_shared<const std::vector<Score>>(plan.problem->scores(plan, path_, job));
    trace_ = {.path = std::make_shared<const Path>(std::exchange(path_, {})),
              .scores = std::move(scores),
              .isFinished = true};
}

const Trace& Course::trace() {
    if (!trace_.path)
        trace_ = {std::make_shared<const Path>(path_),
                  std::make_shared<const std::vector<Score>>(plan.problem->scores(plan, path_, {}))};
    return trace_;
}

}  // namespace sodalab
