#include "core/support/parallel.h"

#include <algorithm>
#include <future>
#include <thread>
#include <vector>

#include "core/support/error.h"

namespace sodalab {

void Job::begin(const char* task, std::int64_t total) const {
    if (progress == nullptr) return;
    progress->done = 0;
    progress->total = total;
    progress->task = task;
}

void Job::advance(std::int64_t amount) const {
    if (progress != nullptr) progress->done.fetch_add(amount, std::memory_order_relaxed);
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
    static const int cores = static_cast<int>(std::thread::hardware_concurrency());
    const int threads = std::min(ranges, job.threads > 0 ? job.threads : cores);
    std::vector<std::future<void>> helpers;
    for (int i = 1; i < threads; ++i) helpers.push_back(std::async(std::launch::async, drain));
    drain();
    for (auto& helper : helpers) helper.get();
}

int Progress::percent() const {
    return static_cast<int>(std::min<std::int64_t>(100, 100 * done / std::max<std::int64_t>(1, total)));
}

}  // namespace sodalab
