#pragma once

#include "core/sweep/tuning.h"
#include "ui/session/document.h"
#include "ui/session/worker.h"

namespace sodalab {

/// Tune for me: tunes each shown learner in the background, and applies that as one edit that also
/// puts the map of the steps on Explore. An edit of the run meanwhile cancels it.
class Tuner : public QObject {
    Q_OBJECT

public:
    explicit Tuner(Document& document);
    ~Tuner() override { stop_.request_stop(); }

    void start();
    void cancel();

    bool isBusy() const { return busy_; }
    /// What it found, in HTML, for as long as that is true.
    const QString& report() const { return report_; }

signals:
    void changed();

private:
    void finish(const Setup& setup, const std::vector<std::optional<Tuned>>& found);

    Document& document_;
    bool busy_ = false;
    QString report_;
    Scenario reportedOn_;
    std::stop_source stop_;
    Worker worker_{Urgency::WhenIdle};
};

}  // namespace sodalab
