// Times the real window, off screen at 1920×1080, on each gallery game that changes. Prints the table of
// docs/performance.md.
#include <fmt/core.h>

#include <QApplication>
#include <algorithm>

#include "core/support/stopwatch.h"
#include "ui/panels/look.h"
#include "ui/panels/main_window.h"
#include "ui/session/gallery.h"

using namespace sodalab;

namespace {

double millisecondsAt(std::vector<double> seconds, double share) {
    std::ranges::sort(seconds);
    return 1000 * seconds[static_cast<std::size_t>(share * static_cast<double>(seconds.size() - 1))];
}

/// Until the condition holds and what it changed is painted.
void waitFor(const std::function<bool()>& condition) {
    while (!condition()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
}

void measure(const std::string& name) {
    const Stopwatch opening;
    MainWindow window(openScenario(name));
    Session& session = window.session();
    window.resize(1920, 1080);
    window.show();
    waitFor([&] { return session.isSettled(); });
    const double opened = opening.seconds();

    std::vector<double> frames;
    Stopwatch frame;
    const auto counting = QObject::connect(&session.playhead, &Playhead::moved,
                                           [&] { frames.push_back(std::exchange(frame, {}).seconds()); });
    session.playhead.seek({session.playhead.rounds() / 2, 0});
    waitFor([&] { return frames.size() >= 240; });
    QObject::disconnect(counting);
    session.playhead.setPlaying(false);

    std::vector<double> toPaths;
    std::vector<double> toAll;
    bool pathsCame = false;
    std::vector<std::string> views = viewsOnPage(*session.runs.run()->setup);
    std::erase(views, "envelope-map");  // it is built last, and counts among the metrics
    const std::string lastWithPaths = views.back();
    QObject::connect(
        &session.figures, &FigureController::viewBuilt, &window,
        [&](const std::shared_ptr<const ViewFigures>& view) { pathsCame = pathsCame || view->view == lastWithPaths; });
    for (int w = 2; w <= 22; ++w) {
        if (w == session.document.scenario().run.window) continue;
        pathsCame = false;
        const Stopwatch edit;
        session.attempt([w](Scenario& scenario) { scenario.run.window = w; }, "window", Change::Dragged);
        waitFor([&] { return pathsCame; });
        toPaths.push_back(edit.seconds());
        waitFor([&] { return session.isSettled(); });
        toAll.push_back(edit.seconds());
    }
    fmt::print("| `{}` | {:.0f} | {:.0f} | {:.0f} | {:.0f} | {:.0f} |\n", name, 1000 * opened,
               millisecondsAt(toPaths, 0.5), millisecondsAt(toAll, 0.5), millisecondsAt(frames, 0.5),
               millisecondsAt(frames, 0.99));
}

}  // namespace

int main(int argc, char** argv) try {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    applyTheme(lightTheme());
    fmt::print(
        "| Game | Open | New w to paths | To all metrics | Frame, median | Frame, 99th percentile "
        "|\n|---|--:|--:|--:|--:|--:|\n");
    for (const std::string& name : galleryShelves().at(1).names) measure(name);
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
