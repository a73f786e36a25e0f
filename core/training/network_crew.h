#pragma once

#include <functional>
#include <mutex>
#include <span>
#include "core/support/parallel.h"
#include "core/training/network.h"

namespace sodalab {

class NetworkPass;

/// Passes many samples through a network on a job's threads. The work is cut up by its size alone, so the number of
/// threads changes no digit.
class NetworkCrew {
public:
    NetworkCrew(const Network& network, Job job);
    ~NetworkCrew();

    /// The most shares that a list of samples is cut into.
    static constexpr int mostShares = 32;
    using Work = std::function<void(NetworkPass&, std::span<const int> few, int share)>;

    /// Hands over all the samples, a few at a time. One share's calls come in order, from one thread. Returns the
    /// number of shares. Throws Cancelled.
    int share(std::span<const int> samples, const Work& work);

    /// For each point, one logit for each class.
    std::vector<float> logits(std::span<const float> weights, std::span<const float> points);

private:
    std::unique_ptr<NetworkPass> borrow();

    const Network& network_;
    Job job_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<NetworkPass>> idle_;
};

/// 0…count − 1
std::vector<int> firstNumbers(std::size_t count);

}  // namespace sodalab
