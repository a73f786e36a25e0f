#include "ui/figures/pace.h"

namespace sodalab {
namespace {

/// Most of a long round's way is made in its first iterations, so they get most of its time.
double easingFor(double halfSteps) {
    return halfSteps > 4 ? 2 : 1;
}

}  // namespace

Pace::Pace(const Run& run) {
    constexpr double forIteration = 0.07;  // seconds
    constexpr double longestRound = 0.4;
    constexpr double shortestRun = 8;
    constexpr double longestRun = 75;
    const double rounds = run.setup->rounds;
    double iterations = 1;
    for (std::size_t i = 0; i < run.traces.size(); ++i) {
        if (run.setup->scenario.learners[i].hidden) continue;
        const Path& path = *shown_.emplace_back(run.traces[i].path);
        allAtOnce_ = allAtOnce_ && run.setup->plans[i].movesAtOnce();
        iterations = std::max(iterations, static_cast<double>(path.iterations) / std::max(1, path.rounds()));
    }
    seconds_ = std::clamp(std::min(longestRound, forIteration * iterations), shortestRun / rounds, longestRun / rounds);
}

int Pace::iterationsIn(int round) const {
    int most = 0;
    for (const auto& path : shown_) {
        if (round <= path->rounds()) most = std::max(most, path->ends[round - 1].iterations);
    }
    return most;
}

double Pace::lastMoveIn(int round) const {
    return std::max(0.0, 2.0 * iterationsIn(round) - (allAtOnce_ ? 1 : 0));
}

Moment Pace::momentAt(int round, double share) const {
    const double last = lastMoveIn(round);
    return {round, std::pow(share, easingFor(last)) * last};
}

double Pace::shareAt(Moment moment) const {
    const double last = lastMoveIn(moment.round);
    return last > 0 ? std::pow(std::min(1.0, moment.halfStep / last), 1 / easingFor(last)) : 0;
}

}  // namespace sodalab
