#pragma once

#include "ui/session/document.h"
#include "ui/session/environment.h"
#include "ui/session/figure_controller.h"
#include "ui/session/goal_controller.h"
#include "ui/session/pages.h"
#include "ui/session/playhead.h"
#include "ui/session/run_controller.h"
#include "ui/session/sweep_controller.h"
#include "ui/session/tuner.h"

namespace sodalab {

/// What a window shows, with no widgets: document → run → figures, with the playhead choosing the round.
class Session : public QObject {
    Q_OBJECT

public:
    explicit Session(OpenedScenario opened);

    /// Makes the edit, and emits `failed` if it is refused. For controls that cannot show an error themselves.
    void attempt(const Document::Edit& edit, const QString& control = {}, Change how = Change::Edited);
    /// Reports an InputError of any action in the same way.
    void guarded(const std::function<void()>& action);

    /// Whether the figures have caught up with the document.
    bool isSettled() const {
        return !runs.isBusy() && !figures.isBusy() && !environment.isPreparing() && !sweeps.isBusy() &&
               !tuner.isBusy() && !goal.isBusy();
    }

    /// The run's cap on iterations. Where the scenario gives none, it rests on the data.
    int cap() const { return runs.run() ? runs.run()->setup->cap() : LearnerOptions().maxInner; }

    Document document;
    Pages pages{document};
    RunController runs;
    Playhead playhead;
    FigureController figures;
    Environment environment{document, playhead};
    SweepController sweeps{document, runs};
    Tuner tuner{document};
    GoalController goal{document, runs};

signals:
    void failed(const QString& message);
    /// An edit was not made, because the scenario that it leads to can be read in several ways.
    void doubted(const sodalab::InputError& error, const sodalab::Scenario& edited);

private:
    Moment openingMoment() const;
    bool opensPlaying() const;
    void followTraining(Change how);

    int frontier_ = 0;  // of the last run, if it was a slow one
    bool wasGrowing_ = false;
};

}  // namespace sodalab
