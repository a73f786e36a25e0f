#pragma once

#include <QTimer>
#include "core/sweep/sweep_results.h"
#include "ui/session/document.h"
#include "ui/session/history.h"
#include "ui/session/run_controller.h"

namespace sodalab {

/// Runs the document's sweep in the background once Explore is shown, and draws it as it fills in. The results stay,
/// and the work goes on behind Watch, for as long as no edit makes them untrue.
class SweepController : public QObject {
    Q_OBJECT

public:
    SweepController(Document& document, const RunController& runs);
    ~SweepController() override;

    /// Keeps the runs that are finished.
    void stop();
    void resume();

    bool isRunning() const { return running_; }
    /// Whether a figure is still to come.
    bool isBusy() const { return running_ || drawn_ != asked_; }
    /// Null if there is no sweep, or `problem` says why it cannot be run.
    const std::shared_ptr<SweepResults>& results() const { return results_; }
    const QString& problem() const { return problem_; }
    std::optional<double> secondsLeft() const { return progress_->secondsLeft(); }
    /// The results behind the last figure.
    const std::shared_ptr<const SweepResults>& shown() const { return shown_; }

signals:
    void viewBuilt(const std::shared_ptr<const sodalab::ViewFigures>& view);
    /// The progress or the problem has changed.
    void changed();

private:
    void follow(Change how);
    void fail(const QString& problem);
    void tick();
    void redraw();

    Document& document_;
    const RunController& runs_;
    std::shared_ptr<SweepResults> results_;
    std::shared_ptr<const SweepResults> shown_;
    std::shared_ptr<Progress> progress_ = std::make_shared<Progress>();
    QString problem_;
    bool running_ = false;
    int idleTicks_ = 0;
    int asked_ = 0;  // figures are numbered
    int drawn_ = 0;
    int oldestWanted_ = 0;
    std::stop_source stop_;
    std::stop_source closing_;
    QTimer timer_;
    std::shared_ptr<const Setup> setup_;  // the drawer's own
    Worker drawer_;
    Worker runner_{Urgency::WhenIdle};
};

}  // namespace sodalab
