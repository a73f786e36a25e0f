#pragma once

#include <QCoreApplication>
#include <algorithm>
#include <functional>
#include <vector>

#include <QEventLoop>
#include "core/support/stopwatch.h"
#include "ui/panels/window/main_window.h"

namespace sodalab::bench {

inline double millisecondsAt(std::vector<double> seconds, double share) {
    std::ranges::sort(seconds);
    return 1000 * seconds[static_cast<std::size_t>(share * static_cast<double>(seconds.size() - 1))];
}

/// Until the condition holds and what it changed is painted.
inline void waitFor(const std::function<bool()>& condition) {
    while (!condition()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
}

/// The real window at 1920×1080.
struct ShownWindow : MainWindow {
    explicit ShownWindow(const OpenedScenario& opened) : MainWindow(opened) {
        resize(1920, 1080);
        show();
    }

    void settle() {
        waitFor([this] { return session().isSettled(); });
    }

    /// The seconds from each step of the playhead to the next, painting included.
    std::vector<double> play(std::size_t count) {
        std::vector<double> frames;
        Playhead& playhead = session().playhead;
        playhead.seek({playhead.rounds() / 2, 0});
        playhead.setPlaying(true);
        Stopwatch frame;
        const auto counting =
            connect(&playhead, &Playhead::moved, [&] { frames.push_back(std::exchange(frame, {}).seconds()); });
        waitFor([&] { return frames.size() >= count || !playhead.isPlaying(); });
        disconnect(counting);
        playhead.setPlaying(false);
        return frames;
    }
};

}  // namespace sodalab::bench
