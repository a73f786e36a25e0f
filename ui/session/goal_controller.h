#pragma once

#include "core/document/goal.h"
#include "ui/session/document.h"
#include "ui/session/run_controller.h"

namespace sodalab {

/// Judges each run against the goal of the lesson's present step, in the background.
class GoalController : public QObject {
    Q_OBJECT

public:
    GoalController(const Document& document, const RunController& runs);
    ~GoalController() override { stop_.request_stop(); }

    /// With no conditions where there is no goal, and no values until the step's run has been judged.
    const GoalState& state() const { return state_; }
    bool isBusy() const { return finished_ != latest_; }

signals:
    void changed();

private:
    void followStep();
    void judgeRun();

    const Document& document_;
    const RunController& runs_;
    GoalState state_;
    std::string goal_;
    std::weak_ptr<const Setup> judged_;
    int latest_ = 0;
    int finished_ = 0;
    std::stop_source stop_;
    Worker worker_;
};

}  // namespace sodalab
