// A million rounds of three learners in the real window, off screen: memory, smoothness, and how long the GUI thread is
// held. Then how soon jobs of several kinds stop, and how soon a new process shows its first picture.
#include <fmt/core.h>
#include <sys/resource.h>

#include <QApplication>
#include <QProcess>
#include <QTimer>
#include <future>
#include <thread>

#include <QTimerEvent>
#include "bench/window_bench.h"
#include "core/support/error.h"
#include "ui/panels/plots/plot_widget.h"
#include "ui/panels/widgets/look.h"
#include "ui/session/gallery.h"

using namespace sodalab;
using namespace sodalab::bench;

namespace {

void report(const std::string& what, double value, const char* unit) {
    fmt::print("| {} | {:.0f} {} |\n", what, value, unit);
}

double peakMegabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
#ifdef Q_OS_MACOS
    constexpr double bytesInUnit = 1;
#else
    constexpr double bytesInUnit = 1024;
#endif
    return static_cast<double>(usage.ru_maxrss) * bytesInUnit * 1e-6;
}

/// The longest wait of a timer that asks to be called every millisecond.
class HoldMeter : QObject {
public:
    HoldMeter() { startTimer(1, Qt::PreciseTimer); }

    double longest = 0;

private:
    void timerEvent(QTimerEvent* /*event*/) override {
        longest = std::max(longest, std::exchange(since_, {}).seconds());
    }

    Stopwatch since_;
};

/// One action every 16 ms, as a hand on the mouse gives them. Returns the times between them.
std::vector<double> gesture(const std::function<void(int)>& act) {
    constexpr std::size_t moves = 200;
    std::vector<double> frames;
    Stopwatch frame;
    QTimer timer;
    timer.setTimerType(Qt::PreciseTimer);
    timer.callOnTimeout([&] {
        frames.push_back(std::exchange(frame, {}).seconds());
        act(static_cast<int>(frames.size()));
    });
    timer.start(16);
    waitFor([&] { return frames.size() >= moves; });
    return frames;
}

void millionRounds() {
    ShownWindow window(openScenario("drifting-well"));
    Session& session = window.session();
    window.settle();
    session.playhead.setPlaying(false);
    const HoldMeter holds;
    const auto edit = [&](const Document::Edit& change) {
        session.attempt(change);
        window.settle();
    };
    const auto reportFrames = [&](const std::string& what, const std::vector<double>& frames) {
        report(what + ", median frame", millisecondsAt(frames, 0.5), "ms");
        report(what + ", 99th percentile", millisecondsAt(frames, 0.99), "ms");
        window.settle();
    };
    const Stopwatch stopwatch;
    edit([](Scenario& scenario) { scenario.run.rounds = 1'000'000; });
    report("A million rounds of three learners, to all metrics", stopwatch.seconds(), "s");
    reportFrames("Playing it", window.play(240));
    reportFrames("Scrubbing it", gesture([&](int move) { session.playhead.seek({move * 4999, 0}); }));
    auto* plot = window.findChild<QWidget*>("envelope-map")->findChild<PlotWidget*>();
    reportFrames("Zooming its paths", gesture([&](int move) { plot->zoomBy(move <= 100 ? 0.92 : 1 / 0.92); }));
    report("Peak memory of the process so far", peakMegabytes(), "MB");
    edit([](Scenario& scenario) { scenario.run.window = 9; });
    report("The same after a new w, with the old run on screen meanwhile", peakMegabytes(), "MB");
    report("Longest hold of the GUI thread in all that", 1000 * holds.longest, "ms");
}

/// Stops the job at moments spread over its first two seconds, and returns the longest wait.
double slowestStop(const std::string& game, const std::vector<std::string>& settings) {
    const Scenario scenario = openScenario(game, settings).scenario;
    double slowest = 0;
    for (double delay = 1; delay < 3000; delay *= 1.8) {
        std::stop_source stop;
        auto job = std::async(std::launch::async, [&] { simulate(scenario, {stop.get_token()}); });
        std::this_thread::sleep_for(std::chrono::duration<double, std::milli>(delay));
        const Stopwatch stopwatch;
        stop.request_stop();
        job.wait();
        slowest = std::max(slowest, stopwatch.seconds());
    }
    return 1000 * slowest;
}

double firstPicture() {
    std::vector<double> times;
    for (int trial = 0; trial < 7; ++trial) {
        const Stopwatch stopwatch;
        QProcess process;
        process.start(QCoreApplication::applicationFilePath(), {"--first-picture"});
        process.waitForReadyRead();
        times.push_back(stopwatch.seconds());
        process.waitForFinished();
    }
    return millisecondsAt(times, 0.5);
}

}  // namespace

int main(int argc, char** argv) try {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    applyTheme(lightTheme());
    if (QApplication::arguments().contains("--first-picture")) {
        ShownWindow window(openScenario(openingGame));
        window.settle();
        fmt::print("painted\n");
        return std::fflush(stdout);
    }
    fmt::print("| Measure | Result |\n|---|--:|\n");
    report("A new process, to its first whole picture", firstPicture(), "ms");
    millionRounds();
    report("Slowest stop of that run", slowestStop("drifting-well", {"run.rounds=1000000"}), "ms");
    report("Of 200,000 rounds of `moving-ripple` at w = 100,000",
           slowestStop("moving-ripple", {"run.rounds=200000", "run.window=100000"}), "ms");
    report("Of 20,000 rounds of `dirac-gan` at w = 2,000, with a global search for y*",
           slowestStop("dirac-gan", {"run.rounds=20000", "run.window=2000", "params.drift=1"}), "ms");
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
