#include "core/training/network_crew.h"

#include <numeric>
#include "core/training/network_pass.h"

namespace sodalab {

std::vector<int> firstNumbers(std::size_t count) {
    std::vector<int> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

NetworkCrew::NetworkCrew(const Network& network, Job job) : network_(network), job_(std::move(job)) {}

NetworkCrew::~NetworkCrew() = default;

std::unique_ptr<NetworkPass> NetworkCrew::borrow() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return std::make_unique<NetworkPass>(network_);
    std::unique_ptr<NetworkPass> pass = std::move(idle_.back());
    idle_.pop_back();
    return pass;
}

int NetworkCrew::share(std::span<const int> samples, const Work& work) {
    const std::size_t few = network_.samplesAtOnce();
    const auto passes = static_cast<int>((samples.size() + few - 1) / few);
    const int grain = std::max(1, (passes + mostShares - 1) / mostShares);
    parallelRanges(passes, grain, job_, [&](int first, int last) {
        std::unique_ptr<NetworkPass> pass = borrow();
        for (std::size_t start = first * few; start <= last * few; start += few) {
            job_.advance(0);
            work(*pass, samples.subspan(start, std::min(few, samples.size() - start)), first / grain);
        }
        const std::scoped_lock lock(mutex_);
        idle_.push_back(std::move(pass));
    });
    return (passes + grain - 1) / grain;
}

std::vector<float> NetworkCrew::logits(std::span<const float> weights, std::span<const float> points) {
    const std::vector<int> all = firstNumbers(points.size() / network_.centres.size());
    const std::size_t classes = network_.classes();
    std::vector<float> result(all.size() * classes);
    share(all, [&](NetworkPass& pass, std::span<const int> few, int /*share*/) {
        std::ranges::copy(pass.forward(weights.data(), points.data(), few), &result[few.front() * classes]);
    });
    return result;
}

}  // namespace sodalab
