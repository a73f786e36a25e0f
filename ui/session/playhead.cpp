#include "ui/session/playhead.h"

#include <algorithm>

namespace sodalab {
namespace {

// Most of a round's way is made in its first iterations, so they get most of its time.
constexpr double easing = 2;

}  // namespace

Playhead::Playhead(QObject* parent) : QObject(parent) {
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.setInterval(16);
    connect(&timer_, &QTimer::timeout, this, &Playhead::tick);
}

void Playhead::setRun(std::shared_ptr<const Run> run) {
    run_ = std::move(run);
    moveTo(moment_);
}

int Playhead::iterationsIn(int round) const {
    int most = 0;
    for (std::size_t i = 0; run_ && i < run_->traces.size(); ++i) {
        const Path& path = *run_->traces[i].path;
        if (round <= path.rounds() && !run_->setup->scenario.learners[i].hidden)
            most = std::max(most, path.ends[round - 1].iterations);
    }
    return most;
}

void Playhead::setPlaying(bool playing) {
    if (playing == isPlaying()) return;
    if (playing) {
        if (moment_.round == rounds() && moment_.halfStep >= lastHalfStep()) seek({});
        clock_.start();
        timer_.start();
    } else {
        timer_.stop();
        seek({moment_.round, std::round(moment_.halfStep)});
    }
    emit playingChanged(playing);
}

void Playhead::moveTo(Moment moment) {
    const int before = moment_.round;
    moment_.round = std::clamp(moment.round, 1, rounds());
    moment_.halfStep = std::clamp(moment.halfStep, 0.0, lastHalfStep());
    if (moment_.round != before) emit roundChanged();
    emit moved();
}

void Playhead::seek(Moment moment) {
    moveTo(moment);
    phase_ = moment_.halfStep > 0 ? std::pow(moment_.halfStep / lastHalfStep(), 1 / easing) : 0;
}

void Playhead::stepForward(Stride stride) {
    setPlaying(false);
    const auto [round, halfStep] = moment_;
    if (stride == Stride::Round || halfStep >= lastHalfStep())
        return seek(round < rounds() ? Moment{round + 1, 0} : Moment{round, infinity});
    seek({round, stride == Stride::HalfStep ? halfStep + 1 : 2 * std::floor(halfStep / 2) + 2});
}

void Playhead::stepBack(Stride stride) {
    setPlaying(false);
    const auto [round, halfStep] = moment_;
    if (halfStep == 0) return seek({round - 1, stride == Stride::Round || round == 1 ? 0 : infinity});
    if (stride == Stride::Round) return seek({round, 0});
    seek({round, stride == Stride::HalfStep ? halfStep - 1 : 2 * std::ceil(halfStep / 2) - 2});
}

void Playhead::tick() {
    constexpr double longestRound = 0.4;  // seconds, however many iterations it holds
    constexpr double longestRun = 75;
    const double elapsed = std::min(0.1, static_cast<double>(clock_.nsecsElapsed()) * 1e-9);
    clock_.start();
    if (!run_) return;
    phase_ += speed_ * elapsed / std::min(longestRound, longestRun / rounds());
    int round = moment_.round + static_cast<int>(phase_);
    phase_ -= std::floor(phase_);
    if (round > rounds() && !looping_) {
        moveTo({rounds(), infinity});
        return setPlaying(false);
    }
    if (round > rounds()) round = 1;
    moveTo({round, std::pow(phase_, easing) * 2 * iterationsIn(round)});
}

}  // namespace sodalab
