#pragma once

#include <algorithm>
#include <cmath>
#include "core/training/network.h"
#include "core/training/sample_stream.h"

namespace sodalab {

/// All that decides the functions f_t of robust training, and where the weights start.
struct TrainingTask {
    std::shared_ptr<const Dataset> data;
    int channels = 0;
    std::vector<int> hidden;
    int batch = 0;
    double gamma = 0;
    int rounds = 0;
    std::uint64_t seed = 1;

    bool operator==(const TrainingTask&) const = default;
};

/// f_t is the mean over round t's samples (ξ_i, z_i) of CE(net_x(y_i), z_i) − γ‖y_i − ξ_i‖².
struct TrainingGame {
    explicit TrainingGame(TrainingTask given)
        : task(std::move(given)),
          data(*task.data),
          network(data, task.channels, task.hidden),
          stream(task.data, task.seed, std::int64_t{task.batch} * task.rounds) {}

    bool hasAdversary() const { return std::isfinite(task.gamma); }
    Batch batchOf(int t) const { return stream.take(std::int64_t{t - 1} * task.batch, task.batch); }

    /// So many samples from the oldest round of round t's window on.
    Batch firstInWindow(int t, int window, int count) const {
        return stream.take(std::int64_t{std::max(0, t - window)} * task.batch, count);
    }

    /// The samples on one line, and the network on another.
    std::string description() const;

    TrainingTask task;
    const Dataset& data;
    Network network;
    SampleStream stream;
};

}  // namespace sodalab
