#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>
#include <memory>

#include "core/run/run.h"
#include "ui/figures/figure.h"
#include "ui/figures/line_stops.h"
#include "ui/figures/pace.h"

namespace sodalab {

enum class Stride : std::uint8_t { HalfStep, Iteration, Round };

/// A position in the run and nothing more, so it goes backwards as easily as forwards and outlives every edit.
class Playhead : public QObject {
    Q_OBJECT

public:
    explicit Playhead(QObject* parent = nullptr);

    void setRun(std::shared_ptr<const Run> run);

    Moment moment() const { return moment_; }
    int rounds() const { return run_ ? run_->setup->rounds : 1; }
    /// Of the learner that takes the most in this round, among those shown.
    int iterationsIn(int round) const { return pace_ ? pace_->iterationsIn(round) : 0; }
    bool isPlaying() const { return timer_.isActive(); }

    void setPlaying(bool playing);
    /// The speed is 2 to this power.
    void setSpeed(int doublings);
    int speed() const { return doublings_; }
    static constexpr int slowest = -5;
    static constexpr int fastest = 3;
    /// While a person plays the environment, the rounds come at an even pace and stop at the end.
    void setLive(bool live) { live_ = live; }
    void setLooping(bool looping) { looping_ = looping; }
    /// A half-step past the round's end means its end.
    void seek(Moment moment);
    /// These pause. Where the leading learner follows a rule, a half-step is one of its lines.
    void stepForward(Stride stride);
    void stepBack(Stride stride);

signals:
    void moved();
    void roundChanged();
    void playingChanged(bool playing);
    void speedChanged();
    void reachedEnd();

private:
    void tick();
    void moveTo(Moment moment);
    double lastHalfStep() const { return 2.0 * iterationsIn(moment_.round); }

    std::shared_ptr<const Run> run_;
    Moment moment_;
    double phase_ = 0;  // the share of the round's playing time that has passed
    std::optional<Pace> pace_;
    std::vector<LineStop> lines_;
    int doublings_ = 0;
    bool live_ = false;
    bool looping_ = true;
    QTimer timer_;
    QElapsedTimer clock_;
};

}  // namespace sodalab
