// Times the real window, off screen, on the gallery's games or on those named.
#include <fmt/core.h>

#include <QApplication>
#include <QKeyEvent>
#include <QPlainTextEdit>

#include "bench/window_bench.h"
#include "core/scenario/edit.h"
#include "ui/figures/page_layout.h"
#include "ui/figures/views.h"
#include "ui/panels/widgets/look.h"
#include "ui/session/gallery.h"

using namespace sodalab;
using namespace sodalab::bench;

namespace {

enum class Hand : std::uint8_t { OnWindow, OnNoise, InRule };

/// Drags the window, or the parameter `noise` from 0.02 to 0.22, or types over the last digit of a rule's momentum. A
/// game that stands still has no window, so there it drags η_x down from its own value.
void measure(const std::string& name, Hand hand = Hand::OnWindow) {
    const std::vector<std::string> typed = {
        "method.soda.start=m = 0",
        "method.soda.rule=y = proj_y(y + eta_y*grad_y(x, y))\nx = x - eta_x*(grad_x(x, y) + m)\nm = grad_x(x, y)*0.1"};
    ShownWindow window(openScenario(name, hand == Hand::InRule ? typed : std::vector<std::string>()));
    Session& session = window.session();
    window.settle();
    const std::vector<double> frames = window.play(240);
    window.settle();

    std::vector<double> toPaths;
    std::vector<double> toAll;
    bool pathsCame = false;
    std::vector<std::string> views = viewsOnPage(*session.runs.run()->setup);
    const std::string first = views.front();
    std::erase_if(views, [](const std::string& view) {
        return findView(view).isDear || findView(view).drawsVariation || findView(view).depth != nullptr;
    });
    const std::string lastWithPaths = views.empty() ? first : views.back();
    QObject::connect(
        &session.figures, &FigureController::viewBuilt, &window,
        [&](const std::shared_ptr<const ViewFigures>& view) { pathsCame = pathsCame || view->view == lastWithPaths; });
    const bool isStill = standsStill(*session.runs.run()->setup);
    const double ownStep = session.runs.run()->setup->plans.front().options.etaX;
    for (int w = 2; w <= 22; ++w) {
        if (w == session.document.scenario().run.window) continue;
        const auto drag = [&](Scenario& scenario) {
            if (hand == Hand::OnNoise) return applySetting(scenario, "params.noise", Value::ofNumber(0.01 * w + 0.001));
            if (isStill) return applySetting(scenario, "learner.eta_x", Value::ofNumber(ownStep * (1 - 0.01 * w)));
            applySetting(scenario, "run.window", Value::ofNumber(w));
        };
        pathsCame = false;
        auto* editor = hand == Hand::InRule
                           ? window.findChild<QWidget*>("method.soda.rule")->findChild<QPlainTextEdit*>()
                           : nullptr;
        if (editor != nullptr) {
            editor->moveCursor(QTextCursor::End);
            editor->moveCursor(QTextCursor::Left, QTextCursor::KeepAnchor);
        }
        const Stopwatch edit;
        QKeyEvent key(QEvent::KeyPress, Qt::Key_0 + w % 10, {}, QString::number(w % 10));
        editor != nullptr ? static_cast<void>(QCoreApplication::sendEvent(editor, &key))
                          : session.attempt(drag, "slider", Change::Dragged);
        waitFor([&] { return pathsCame; });
        toPaths.push_back(edit.seconds());
        window.settle();
        toAll.push_back(edit.seconds());
    }
    fmt::print("| `{}`{} | {} | {:.0f} | {:.0f} | {:.1f} | {:.0f} |\n", name,
               hand == Hand::OnWindow ? "" : (hand == Hand::OnNoise ? ", dragging `noise`" : ", typing in a rule"),
               session.document.scenario().game.x.dimensions(), millisecondsAt(toPaths, 0.5),
               millisecondsAt(toAll, 0.5), millisecondsAt(frames, 0.5), millisecondsAt(frames, 0.99));
}

}  // namespace

int main(int argc, char** argv) try {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    std::vector<std::string> names(argv + 1, argv + argc);
    const QApplication application(argc, argv);
    applyTheme(lightTheme());
    for (std::size_t shelf = 1; argc == 1 && shelf <= 3; ++shelf) {
        names.insert(names.end(), galleryShelves()[shelf].names.begin(), galleryShelves()[shelf].names.end());
    }
    fmt::print(
        "| Game | Dimensions of x | Slider to paths | To all metrics | Frame, median | Frame, 99th percentile |\n");
    fmt::print("|---|--:|--:|--:|--:|--:|\n");
    for (const std::string& name : names) {
        measure(name);
        if (name == "random-matrix") measure(name, Hand::OnNoise);
        if (name == "wave" || name == "orbit") measure(name, Hand::InRule);
    }
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
