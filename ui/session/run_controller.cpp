#include "ui/session/run_controller.h"

#include <algorithm>
#include "core/support/error.h"

namespace sodalab {
namespace {

constexpr int patienceInDrag = 300;       // ms that a superseded job may take to deliver its first part
constexpr double noticeableWait = 0.004;  // s; a quicker run is shown together with its rough variation

}  // namespace

RunController::RunController(QObject* parent) : QObject(parent) {
    patience_.setSingleShot(true);
    patience_.setInterval(patienceInDrag);
    connect(&patience_, &QTimer::timeout, this, [this] { cancelBefore(latest_); });
}

RunController::~RunController() {
    cancelBefore(latest_ + 1);
}

void RunController::cancelBefore(int number) {
    while (!unfinished_.empty() && unfinished_.begin()->first < number) {
        unfinished_.begin()->second.everything.request_stop();
        unfinished_.begin()->second.refinement.request_stop();
        unfinished_.erase(unfinished_.begin());
    }
}

void RunController::submit(const Scenario& scenario, Change how) {
    const int number = ++latest_;
    pending_ = std::max(pending_, how);
    if (how == Change::Dragged) {
        for (auto& job : unfinished_) job.second.refinement.request_stop();
        if (!patience_.isActive()) patience_.start();
    } else {
        oldestWanted_ = number;
        cancelBefore(number);
    }
    worker_.post([this, scenario, number, stops = unfinished_[number]] { compute(scenario, number, stops); });
    setBusy(true);
}

void RunController::stop() {
    oldestWanted_ = ++latest_;
    cancelBefore(latest_);
    setBusy(false);
}

void RunController::compute(const Scenario& scenario, int number, const Stops& stops) {
    const auto publish = [&](const Run& run) {
        QMetaObject::invokeMethod(
            this, [this, number, run] { deliver(number, run); }, Qt::QueuedConnection);
    };
    const auto keep = [&](Run run) { reusable_ = std::make_unique<Run>(std::move(run)); };
    QString error;
    try {
        const Job job{stops.everything.get_token(), 0, &progress_};
        keep(withGhosts(solve(scenario, job, reusable_.get()), Effort::Quick, job, reusable_.get()));
        const Seconds seconds = reusable_->seconds;
        if (reusable_->awaitsVariation() && seconds.solve + seconds.metrics > noticeableWait) publish(*reusable_);
        keep(withVariation(*reusable_, Effort::Quick, job));
        publish(*reusable_);
        const auto isComplete = [](const std::shared_ptr<const Run>& ghost) { return ghost->isComplete(); };
        if (!reusable_->isComplete() || !std::ranges::all_of(reusable_->ghosts, isComplete)) {
            const Job refinement{stops.refinement.get_token(), 0, &progress_};
            const auto refine = [&] {
                giveWay(Urgency::WhenIdle);  // to the figures of the run just delivered
                return withGhosts(withVariation(*reusable_, Effort::Refined, refinement), Effort::Refined, refinement);
            };
            keep(std::async(std::launch::async, refine).get());
            publish(*reusable_);
        }
    } catch (const Cancelled&) {
        error.clear();  // a later job takes over
    } catch (const std::bad_alloc&) {
        error = "There is not enough memory for this run; use fewer rounds or learners.";
    } catch (const std::exception& exception) {
        error = QString::fromUtf8(exception.what());
    }
    QMetaObject::invokeMethod(
        this, [this, number, error] { finish(number, error); }, Qt::QueuedConnection);
}

void RunController::deliver(int number, const Run& run) {
    if (number < oldestWanted_) return;
    run_ = std::make_shared<const Run>(run);
    emit runChanged(std::exchange(pending_, Change::Dragged));
}

void RunController::finish(int number, const QString& error) {
    cancelBefore(number + 1);
    patience_.stop();
    if (number != latest_) {
        if (unfinished_.size() > 1) patience_.start();
        return;
    }
    setBusy(false);
    if (!error.isEmpty()) emit failed(error);
}

void RunController::setBusy(bool busy) {
    if (std::exchange(busy_, busy) != busy) emit busyChanged(busy);
}

}  // namespace sodalab
