#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <map>
#include <memory>

#include <QTimer>
#include "ui/figures/inspection.h"
#include "ui/session/history.h"
#include "ui/session/worker.h"

namespace sodalab {

/// Builds the page's figures and the side panel's numbers in the background: all of them for a new run, and for a new
/// round those that show one.
class FigureController : public QObject {
    Q_OBJECT

public:
    FigureController();
    ~FigureController() override { stop_.request_stop(); }

    void show(const std::shared_ptr<const Run>& run, int round, Change how = Change::Dragged);
    bool isBusy() const { return finished_ != latest_ || awaitingMeasures_.isActive(); }
    /// Blocks until the thread rests. Its results are then queued, not yet delivered.
    void waitUntilIdle() { worker_.waitUntilIdle(); }

signals:
    void viewBuilt(const std::shared_ptr<const sodalab::ViewFigures>& view);
    void inspected(const std::shared_ptr<const sodalab::Inspection>& inspection);
    void failed(const QString& message);

private:
    struct Built {
        std::weak_ptr<const void> source;
        int round = 0;  // 0: the figures hold for every round
    };

    void build(const std::shared_ptr<const Run>& run, int round, bool withAwaited, int number,
               const std::stop_token& stop);

    std::shared_ptr<const Run> run_;
    int round_ = 1;
    QTimer awaitingMeasures_;  // the views that draw them stay as they are for a moment, or they would flicker
    int latest_ = 0;
    int finished_ = 0;
    int oldestWanted_ = 0;
    std::stop_source stop_;
    QElapsedTimer sinceProgress_;
    FigureCache cache_;  // these two are the worker's own
    std::map<std::string, Built> built_;
    Worker worker_;
};

}  // namespace sodalab
