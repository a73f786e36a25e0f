#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <vector>

namespace sodalab {

/// How far a job is. Workers write it, and any thread may read it.
struct Progress {
    std::atomic<const char*> task = "";
    std::atomic<std::int64_t> done = 0;
    std::atomic<std::int64_t> total = 0;

    std::atomic<std::chrono::steady_clock::time_point> began{};
    /// While it is set, the job's threads wait in Job::advance. The time does not count towards the pace.
    void setPaused(bool paused);
    bool isPaused() const { return pausedAt.load() != std::chrono::steady_clock::time_point(); }
    std::atomic<std::chrono::steady_clock::time_point> pausedAt{};

    int percent() const;
    /// At the pace so far. Empty while it is too early to tell.
    std::optional<double> secondsLeft() const;
};

/// What every long computation is handed: when to give up, how many threads to use, and where to report.
struct Job {
    std::stop_token stop;
    int threads = 0;  // 0: one for each core
    Progress* progress = nullptr;

    int threadCount() const;
    void begin(const char* task, std::int64_t total) const;
    /// Counts work as done, waits out a pause, and throws Cancelled if the job was stopped.
    void advance(std::int64_t amount = 1) const;
};

/// A vector of `count` default values. Touching that much new memory is slow enough to be worth cancelling.
template <class T>
std::vector<T> tableOf(std::size_t count, const Job& job) {
    std::vector<T> table;
    table.reserve(count);
    for (; table.size() < count; job.advance(0)) table.resize(std::min<std::size_t>(count, table.size() + 32'768));
    return table;
}

/// Calls work(first, last) on the ranges of `grain` items that cover 0…count − 1, with `last` included.
/// The ranges do not depend on the number of threads, so neither can a result. Rethrows a worker's exception.
void parallelRanges(int count, int grain, const Job& job, const std::function<void(int, int)>& work);

}  // namespace sodalab
