#pragma once

#include <QObject>
#include <QTimer>
#include <map>
#include <memory>

#include "core/run/run.h"
#include "ui/session/history.h"
#include "ui/session/worker.h"

namespace sodalab {

/// Recomputes the run in the background. Jobs are numbered, results are immutable, and the GUI thread drops a result
/// that a later edit has made stale. Within a drag, results are shown in order as they come, or nothing would move
/// until the hand stopped.
class RunController : public QObject {
    Q_OBJECT

public:
    explicit RunController(QObject* parent = nullptr);
    ~RunController() override;

    /// `bound` is the scenario's, if it has been bound.
    void submit(const Scenario& scenario, Change how, const std::shared_ptr<const BoundScenario>& bound = {});
    /// Gives up the present job, and keeps the last run. A slow run that is stopped or paused stays so through edits
    /// that leave its numbers alone.
    void stop();
    void pause() { progress_.setPaused(busy_); }
    void resume();
    bool isStopped() const { return stopped_; }

    /// The last good run; null before the first, and after opening a scenario that cannot be run.
    const std::shared_ptr<const Run>& run() const { return run_; }
    bool isBusy() const { return busy_; }
    const Progress& progress() const { return progress_; }
    /// Blocks until the thread rests. Its results are then queued, not yet delivered.
    void waitUntilIdle() { worker_.waitUntilIdle(); }

signals:
    /// `how` is Dragged when the run only continues the one before it, and Opened for a new scenario's first.
    void runChanged(sodalab::Change how);
    void runLost();
    void failed(const QString& message);
    void busyChanged(bool busy);

private:
    struct Stops {
        std::stop_source everything;
        std::stop_source refinement;
    };

    void compute(const Scenario& scenario, const BoundScenario* bound, int number, const Stops& stops, bool onlyShow);
    void measure(const Stops& stops, const std::function<void()>& publish);
    void keep(Run run) { reusable_ = std::make_unique<Run>(std::move(run)); }
    void deliver(int number, const Run& run);
    void finish(int number, const QString& error);
    void cancelBefore(int number);
    void setBusy(bool busy);

    std::shared_ptr<const Run> run_;
    std::map<int, Stops> unfinished_;
    int latest_ = 0;
    int oldestWanted_ = 0;
    Change pending_ = Change::Dragged;  // the greatest change that no delivered run has shown yet
    bool busy_ = false;
    bool stopped_ = false;
    Scenario submitted_;
    QTimer patience_;
    Progress progress_;
    std::unique_ptr<Run> reusable_;  // the worker's own
    Worker worker_;
};

}  // namespace sodalab
