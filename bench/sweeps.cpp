// Times sweeps: two threads against one, and Explore's 64×64 maps of the opening game in the real window.
#include <fmt/core.h>

#include <QApplication>

#include "bench/window_bench.h"
#include "ui/panels/widgets/look.h"
#include "ui/session/gallery.h"
#include "ui/session/sweep_edits.h"

using namespace sodalab;
using namespace sodalab::bench;

namespace {

/// In turns, and the median of the ratios.
double speedUp() {
    const SweepPlan plan(
        openScenario(openingGame, {"sweep.vary=['run.window=1:32:32', 'run.delta=0.05:1:16:log']"}).scenario);
    const auto secondsOn = [&](int threads) {
        const Stopwatch stopwatch;
        SweepResults(plan).fill({{}, threads});
        return stopwatch.seconds();
    };
    std::vector<double> ratios(9);
    for (double& ratio : ratios) ratio = secondsOn(1) / secondsOn(2);
    return millisecondsAt(ratios, 0.5) / 1000;
}

void timeMap(const char* name, const std::vector<std::string>& keys) {
    ShownWindow window(openScenario(openingGame));
    Session& session = window.session();
    window.settle();
    const Setup& setup = *session.runs.run()->setup;
    std::vector<std::string> axes;
    axes.reserve(keys.size());
    const StepSizes automatic = autoSteps(setup.constants(), *setup.plans[0].algorithm);
    for (const std::string& key : keys)
        axes.push_back(key.find('=') == std::string::npos ? usualAxis(session.document, key, true, automatic) : key);
    std::size_t marked = 0;  // runs that had a result or a mark when the last figure was asked for
    std::size_t markedBefore = 0;
    QObject::connect(&session.sweeps, &SweepController::viewBuilt, &window, [&] { marked = markedBefore; });
    QObject::connect(&session.sweeps, &SweepController::changed, &window, [&] {
        if (session.sweeps.results()) markedBefore = session.sweeps.results()->marked();
    });

    const Stopwatch stopwatch;
    session.attempt([&](Scenario& scenario) {
        setAxes(scenario, axes);
        scenario.layout.explores = true;
    });
    const auto secondsUntil = [&](const std::function<bool()>& condition) {
        waitFor(condition);
        return stopwatch.seconds();
    };
    const double coarse = secondsUntil([&] { return marked >= 8 * 8; });
    const double whole = secondsUntil([&] { return marked == 64 * 64; });
    double frame = undefined;
    if (!session.sweeps.results()->isComplete()) {
        session.pages.turnTo(MainPage::Watch);
        frame = millisecondsAt(window.play(120), 0.99);
    }
    const double finished = secondsUntil([&] { return !session.sweeps.isRunning(); });
    fmt::print("| {} | `{}`, `{}` | {:.2f} | {:.1f} | {:.1f} | {} |\n", name, axes[0], axes[1], coarse, whole, finished,
               std::isnan(frame) ? "" : fmt::format("{:.0f} ms", frame));
}

}  // namespace

int main(int argc, char** argv) try {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    applyTheme(lightTheme());
    fmt::print("Two threads are {:.2f} times as fast as one.\n\n", speedUp());
    fmt::print(
        "| Map | Axes | Coarse, 8×8 or finer | Every cell drawn | Capped cells' numbers too | Watch meanwhile, 99th "
        "percentile |\n");
    fmt::print("|---|---|--:|--:|--:|--:|\n");
    timeMap("Steps", {"learner.eta_x", "learner.eta_y"});
    timeMap("Steps, half of them failing", {"learner.eta_x=0.01:2:64:log", "learner.eta_y=0.03:6:64:log"});
    timeMap("Basins", {"run.x0", "run.y0"});
    timeMap("Parameters", {"params.a", "params.b"});
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
