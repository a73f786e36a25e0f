#include "core/support/parallel.h"

#include <future>
#include <thread>

#include "core/support/error.h"

namespace sodalab {

int Job::threadCount() const {
    static const int cores = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
    return threads > 0 ? threads : cores;
}

void Job::begin(const char* task, std::int64_t total) const {
    if (progress == nullptr) return;
    progress->done = 0;
    progress->total = total;
    progress->task = task;
    progress->began = std::chrono::steady_clock::now();
}

void Job::advance(std::int64_t amount) const {
    if (progress != nullptr) progress->done.fetch_add(amount, std::memory_order_relaxed);
    while (progress != nullptr && progress->isPaused() && !stop.stop_requested())
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    throwIfCancelled(stop);
}

void parallelRanges(int count, int grain, const Job& job, const std::function<void(int, int)>& work) {
    const int ranges = (count + grain - 1) / grain;
    std::atomic<int> next = 0;
    const auto drain = [&] {
        try {
            for (int range = next++; range < ranges; range = next++) {
                throwIfCancelled(job.stop);
                work(range * grain, std::min(count, (range + 1) * grain) - 1);
            }
        } catch (...) {
            next = ranges;
            throw;
        }
    };
    const int threads = std::min(ranges, job.threadCount());
    std::vector<std::future<void>> helpers;
    for (int i = 1; i < threads; ++i) helpers.push_back(std::async(std::launch::async, drain));
    drain();
    for (auto& helper : helpers) helper.get();
}

void Progress::setPaused(bool paused) {
    if (paused == isPaused()) return;
    const auto now = std::chrono::steady_clock::now();
    if (!paused) began = began.load() + (now - std::max(began.load(), pausedAt.load()));
    pausedAt = paused ? now : std::chrono::steady_clock::time_point();
}

int Progress::percent() const {
    return static_cast<int>(std::min<std::int64_t>(100, 100 * done / std::max<std::int64_t>(1, total)));
}

std::optional<double> Progress::secondsLeft() const {
    const auto now = isPaused() ? pausedAt.load() : std::chrono::steady_clock::now();
    const double spent = std::chrono::duration<double>(now - began.load()).count();
    const auto finished = static_cast<double>(done);
    if (finished == 0 || spent < 0.3) return std::nullopt;
    return spent * std::max(0.0, static_cast<double>(total) / finished - 1);
}

}  // namespace sodalab
