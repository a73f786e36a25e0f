#include "ui/session/playhead.h"
#include "ui/figures/scene.h"

namespace sodalab {

Playhead::Playhead(QObject* parent) : QObject(parent) {
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.setInterval(16);
    connect(&timer_, &QTimer::timeout, this, &Playhead::tick);
}

void Playhead::setRun(std::shared_ptr<const Run> run) {
    run_ = std::move(run);
    pace_.emplace(*run_);
    lines_ = lineStopsOf(run_->setup->plans[leadLearner(*run_)]);
    moveTo(moment_);
}

void Playhead::setSpeed(int doublings) {
    doublings_ = std::clamp(doublings, slowest, fastest);
    emit speedChanged();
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
    phase_ = pace_ ? pace_->shareAt(moment_) : 0;
}

void Playhead::stepForward(Stride stride) {
    setPlaying(false);
    const auto [round, halfStep] = moment_;
    if (stride == Stride::Round || halfStep >= lastHalfStep())
        return seek(round < rounds() ? Moment{round + 1, 0} : Moment{round, infinity});
    const double begun = 2 * std::floor(halfStep / 2);
    if (stride == Stride::Iteration) return seek({round, begun + 2});
    seek({round, lines_.empty()
                     ? std::floor(halfStep) + 1
                     : begun + std::ranges::upper_bound(lines_, halfStep - begun, {}, &LineStop::halfStep)->halfStep});
}

void Playhead::stepBack(Stride stride) {
    setPlaying(false);
    const auto [round, halfStep] = moment_;
    if (halfStep == 0) return seek({round - 1, stride == Stride::Round || round == 1 ? 0 : infinity});
    if (stride == Stride::Round) return seek({round, 0});
    const double begun = 2 * std::ceil(halfStep / 2) - 2;
    if (stride == Stride::HalfStep && lines_.empty()) return seek({round, std::ceil(halfStep) - 1});
    const auto line = std::ranges::lower_bound(lines_, halfStep - begun, {}, &LineStop::halfStep);
    seek({round, stride == Stride::Iteration || line == lines_.begin() ? begun : begun + (line - 1)->halfStep});
}

void Playhead::tick() {
    constexpr double liveRound = 0.2;  // seconds
    const double elapsed = std::min(0.1, static_cast<double>(clock_.nsecsElapsed()) * 1e-9);
    clock_.start();
    if (!pace_) return;
    phase_ += std::ldexp(elapsed, doublings_) / (live_ ? liveRound : pace_->secondsForRound());
    int round = moment_.round + static_cast<int>(phase_);
    phase_ -= std::floor(phase_);
    if (round > rounds() && (!looping_ || live_)) {
        moveTo({rounds(), infinity});
        setPlaying(false);
        return emit reachedEnd();
    }
    if (round > rounds()) round = 1;
    moveTo(pace_->momentAt(round, phase_));
}

}  // namespace sodalab
