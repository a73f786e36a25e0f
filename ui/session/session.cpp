#include "ui/session/session.h"

namespace sodalab {

Session::Session(OpenedScenario opened) : document(std::move(opened)) {
    connect(&document, &Document::changed, &runs, [this](Change how) { runs.submit(document.scenario(), how); });
    connect(&runs, &RunController::runChanged, &figures, [this](Change how) {
        figures.show(runs.run(), how == Change::Opened ? 1 : playhead.moment().round, how);
        playhead.setRun(runs.run());
        if (how == Change::Opened) playhead.seek({});
    });
    connect(&playhead, &Playhead::roundChanged, &figures,
            [this] { figures.show(runs.run(), playhead.moment().round); });
    connect(&runs, &RunController::failed, this, &Session::failed);
    connect(&figures, &FigureController::failed, this, &Session::failed);
    runs.submit(document.scenario(), Change::Opened);
    playhead.setPlaying(true);
}

void Session::attempt(const Document::Edit& edit, const QString& control, Change how) {
    try {
        document.edit(edit, control, how);
    } catch (const InputError& error) {
        emit failed(QString::fromUtf8(error.what()));
    }
}

}  // namespace sodalab
