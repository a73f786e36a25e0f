#include "ui/session/session.h"
#include "ui/session/lesson_edits.h"

namespace sodalab {

Session::Session(OpenedScenario opened) : document(std::move(opened)) {
    connect(&document, &Document::changed, &runs, [this](Change how) {
        runs.submit(document.scenario(), how, document.bound());
        if (how == Change::Opened || document.scenario().layout.explores) playhead.setPlaying(opensPlaying());
    });
    connect(&runs, &RunController::runChanged, &figures, [this](Change how) {
        figures.show(runs.run(), how == Change::Opened ? openingMoment().round : playhead.moment().round, how);
        playhead.setRun(runs.run());
        if (how == Change::Opened) playhead.seek(openingMoment());
        followTraining(how);
    });
    connect(&playhead, &Playhead::roundChanged, &figures, [this] {
        if (runs.run()) figures.show(runs.run(), playhead.moment().round);
    });
    connect(&runs, &RunController::runLost, &playhead, [this] { playhead.setPlaying(false); });
    connect(&runs, &RunController::failed, this, &Session::failed);
    connect(&figures, &FigureController::failed, this, &Session::failed);
    connect(&environment, &Environment::failed, this, &Session::failed);
    runs.submit(document.scenario(), Change::Opened, document.bound());
    playhead.setPlaying(opensPlaying());
}

/// A playhead at the last round trained stays there as more arrive. One that was taken back stays where it is.
void Session::followTraining(Change how) {
    const Run& run = *runs.run();
    const bool grows = std::exchange(wasGrowing_, run.isGrowing()) || run.isGrowing();
    const int last = std::exchange(frontier_, run.setup->traits().isSlow ? frontierOf(run) : 0);
    const bool atFront = how == Change::Opened
                             ? run.isGrowing() && (playhead.isPlaying() || playhead.moment().round == run.setup->rounds)
                             : !playhead.isPlaying() && playhead.moment().round >= last;
    if (!grows || !atFront || !run.setup->traits().isSlow) return;
    playhead.setPlaying(false);
    playhead.seek({frontier_, infinity});
}

Moment Session::openingMoment() const {
    const LessonStep* step = document.stepSpec();
    return step != nullptr ? momentOf(*step) : document.pictureMoment().value_or(Moment());
}

bool Session::opensPlaying() const {
    if (document.scenario().layout.explores) return false;
    const LessonStep* step = document.stepSpec();
    return step != nullptr ? step->plays() : openingMoment() == Moment();
}

void Session::attempt(const Document::Edit& edit, const QString& control, Change how) {
    try {
        document.edit(edit, control, how);
    } catch (const InputError& error) {
        emit failed(QString::fromUtf8(error.what()));
        if (error.interpretations().empty() || document.doubt() != nullptr) return;
        Scenario edited = document.scenario();
        guarded([&] {
            edit(edited);
            emit doubted(error, edited);
        });
    }
}

void Session::guarded(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        emit failed(QString::fromUtf8(error.what()));
    }
}

}  // namespace sodalab
