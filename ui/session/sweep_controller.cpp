#include "ui/session/sweep_controller.h"
#include "ui/figures/sweep_scene.h"

namespace sodalab {

SweepController::SweepController(Document& document, const RunController& runs) : document_(document), runs_(runs) {
    timer_.setInterval(80);
    connect(&timer_, &QTimer::timeout, this, &SweepController::tick);
    connect(&document, &Document::changed, this, &SweepController::follow);
    follow(Change::Opened);
}

SweepController::~SweepController() {
    stop_.request_stop();
    closing_.request_stop();
}

void SweepController::follow(Change how) {
    const Scenario& scenario = document_.scenario();
    if (how != Change::Dragged) oldestWanted_ = asked_ + 1;
    if (!scenario.layout.explores && !results_) return;
    try {
        SweepPlan plan = planForPicture(scenario);
        if (results_ && plan.isAnsweredBy(results_->plan())) return redraw();
        fail({});
        if (!scenario.layout.explores) return;
        results_ = std::make_shared<SweepResults>(std::move(plan));
        resume();
    } catch (const InputError& error) {
        fail(QString::fromUtf8(error.what()));
    }
}

/// Drops the results, with or without a reason.
void SweepController::fail(const QString& problem) {
    stop_.request_stop();
    running_ = false;
    results_.reset();
    problem_ = problem;
    if (!problem.isEmpty()) oldestWanted_ = asked_ + 1;
    emit changed();
}

void SweepController::resume() {
    if (!results_ || running_ || results_->isComplete()) return;
    running_ = true;
    idleTicks_ = 0;
    stop_ = {};
    progress_ = std::make_shared<Progress>();
    runner_.post([this, results = results_, progress = progress_, stop = stop_.get_token()] {
        QString problem;
        try {
            results->fill({stop, 0, progress.get()});
        } catch (const Cancelled&) {
            return;
        } catch (const std::exception& error) {
            problem = QString("The sweep failed (%1); try fewer rounds or runs.").arg(error.what());
        }
        const auto finish = [this, stop, problem] {
            if (!stop.stop_requested()) problem.isEmpty() ? this->stop() : fail(problem);
        };
        later(this, finish);
    });
    if (!timer_.isActive()) timer_.start();
    emit changed();
}

void SweepController::stop() {
    stop_.request_stop();
    running_ = false;
    redraw();
    emit changed();
}

void SweepController::tick() {
    if (!running_) return timer_.stop();
    // The last picture stays for a moment, in place of an empty one.
    if (drawn_ == asked_ && (results_->marked() > 0 || ++idleTicks_ == 3)) redraw();
    emit changed();
}

void SweepController::redraw() {
    if (!results_ || !document_.scenario().layout.explores) return;
    const auto ofRun = runs_.run() ? runs_.run()->setup : nullptr;
    drawer_.post([this, number = ++asked_, scenario = document_.scenario(), results = results_, ofRun,
                  bound = document_.bound()] {
        std::shared_ptr<const ViewFigures> view;
        QString problem;
        try {
            setup_ = prepare(scenario, {closing_.get_token()},
                             ofRun && ofRun->servesToo(scenario) ? ofRun.get() : setup_.get(), bound.get());
            view = std::make_shared<const ViewFigures>(buildSweepView(*setup_, *results));
        } catch (const std::exception& error) {
            problem = QString::fromUtf8(error.what());
        }
        const auto deliver = [this, number, view, results, problem] {
            drawn_ = number;
            if (number < oldestWanted_) return;
            if (!view) return fail(problem);
            shown_ = results;
            emit viewBuilt(view);
        };
        later(this, deliver);
    });
}

}  // namespace sodalab
