#include "ui/session/run_controller.h"

#include "core/problem/kinds.h"
#include "core/scenario/difference.h"
#include "ui/figures/page_layout.h"
#include "ui/figures/views.h"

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

void RunController::submit(const Scenario& scenario, Change how, const std::shared_ptr<const BoundScenario>& bound) {
    const bool held = (stopped_ || progress_.isPaused()) && traitsOf(scenario).isSlow && how != Change::Opened &&
                      scenario.pins == submitted_.pins && runDifference(submitted_, scenario).items.empty();
    if (!held) {
        stopped_ = false;
        progress_.setPaused(false);
    }
    submitted_ = scenario;
    const int number = ++latest_;
    pending_ = std::max(pending_, how);
    if (how == Change::Dragged) {
        for (auto& job : unfinished_) job.second.refinement.request_stop();
        if (!patience_.isActive()) patience_.start();
    } else {
        oldestWanted_ = number;
        cancelBefore(number);
    }
    worker_.post([this, scenario, bound, number, stops = unfinished_[number], onlyShow = stopped_] {
        compute(scenario, bound.get(), number, stops, onlyShow);
    });
    setBusy(true);
}

void RunController::stop() {
    stopped_ = true;
    oldestWanted_ = ++latest_;
    cancelBefore(latest_);
    progress_.setPaused(false);
    setBusy(false);
}

void RunController::resume() {
    progress_.setPaused(false);
    if (std::exchange(stopped_, false)) submit(Scenario(submitted_), Change::Edited);
}

/// Publishes the run with a rough variation and any duality gap, then with the other classical measures if the page or
/// the tables have them, and then with the refined variation.
void RunController::measure(const Stops& stops, const std::function<void()>& publish) {
    const Job job{stops.everything.get_token(), 0, &progress_};
    const Setup& setup = *reusable_->setup;
    const Depth depth = std::max(depthAskedBy(setup), depthFor(setup, viewsOnPage(setup)));
    const Seconds seconds = reusable_->seconds;
    const bool awaits = reusable_->awaitsVariation() || lacksClassical(*reusable_, depth);
    if (awaits && seconds.solve + seconds.metrics > noticeableWait) publish();
    keep(withVariation(*reusable_, Effort::Quick, job));
    if (depth != Depth::None && setup.traits().hasVectors) keep(withClassical(*reusable_, Depth::Gap, job));
    publish();

    const Job refinement{stops.refinement.get_token(), 0, &progress_};
    const auto refine = [&](const std::function<Run()>& work) {
        const auto whenIdle = [&] {
            giveWay(Urgency::WhenIdle);  // to the figures of the run just delivered
            return work();
        };
        keep(std::async(std::launch::async, whenIdle).get());
        publish();
    };
    if (lacksClassical(*reusable_, depth)) refine([&] { return withClassical(*reusable_, depth, refinement); });
    if (!reusable_->isComplete()) refine([&] { return withVariation(*reusable_, Effort::Refined, refinement); });
}

void RunController::compute(const Scenario& scenario, const BoundScenario* bound, int number, const Stops& stops,
                            bool onlyShow) {
    const auto publish = [&] { later(this, [this, number, run = *reusable_] { deliver(number, run); }); };
    const auto show = [&](const Run& run) {
        keep(run);
        publish();
        if (onlyShow) throw Cancelled();
    };
    QString error;
    try {
        keep(solve(scenario, {stops.everything.get_token(), 0, &progress_}, reusable_.get(),
                   {.forPictures = true, .grown = show, .bound = bound}));
        measure(stops, publish);
    } catch (const Cancelled&) {
        error.clear();  // a later job takes over
    } catch (const std::bad_alloc&) {
        error = "There is not enough memory for this run; use fewer rounds or learners.";
    } catch (const std::exception& exception) {
        error = QString::fromUtf8(exception.what());
    }
    later(this, [this, number, error] { finish(number, error); });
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
    progress_.setPaused(false);
    if (!error.isEmpty() && pending_ == Change::Opened) {
        run_.reset();  // it is another scenario's
        emit runLost();
    }
    setBusy(false);
    if (!error.isEmpty()) emit failed(error);
}

void RunController::setBusy(bool busy) {
    if (std::exchange(busy_, busy) != busy) emit busyChanged(busy);
}

}  // namespace sodalab
