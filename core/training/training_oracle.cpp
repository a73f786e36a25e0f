#include "core/training/training_oracle.h"

#include <utility>
#include "core/support/random.h"
#include "core/training/network_pass.h"

namespace sodalab {

TrainingOracle::TrainingOracle(const TrainingGame& game, Options options, const Job& job)
    : game_(game),
      options_(options),
      rounds_(std::min(options.window, game.task.rounds)),
      originals_(Vector::Zero(rounds_ * roundSize())),
      low_(game.data.size()),
      high_(game.data.size()),
      labels_(static_cast<std::size_t>(rounds_) * game.task.batch),
      shares_(NetworkCrew::mostShares),
      crew_(game.network, job) {
    for (int k = 0; k < game.data.size(); ++k) {
        low_[k] = game.data.features[k].low;
        high_[k] = game.data.features[k].high;
    }
}

void TrainingOracle::setRound(int t) {
    for (int round = std::max(round_, t - rounds_) + 1; round <= t; ++round) {
        const Batch batch = game_.batchOf(round);
        std::ranges::copy(batch.points, &originals_[placeOf(round)]);
        std::ranges::copy(batch.labels, &labels_[placeOf(round) / game_.data.size()]);
    }
    if (round_ < rounds_) inWindow_ = firstNumbers(static_cast<std::size_t>(std::min(t, rounds_)) * game_.task.batch);
    round_ = t;
}

void TrainingOracle::differentiate(const Point& at, std::span<const int> samples, double weight, Vector* inX,
                                   Vector* inY) {
    const Eigen::Index size = game_.data.size();
    const auto pull = static_cast<float>(2 * game_.task.gamma);
    if (!hasAdversary()) inY = nullptr;
    if (inY != nullptr && std::ssize(samples) * size < inY->size()) inY->setZero();
    std::array<bool, NetworkCrew::mostShares> begun{};
    const int shares = crew_.share(samples, [&](NetworkPass& pass, std::span<const int> few, int share) {
        if (inX != nullptr && !std::exchange(begun.at(share), true)) shares_[share].setZero(at.x.size());
        pass.forward(at.x.data(), (hasAdversary() ? at.y : originals_).data(), few);
        pass.backward(labels_.data(), inX != nullptr ? shares_[share].data() : nullptr,
                      inY != nullptr ? inY->data() : nullptr);
        if (inY == nullptr) return;
        for (const int sample : few) {
            for (Eigen::Index k = sample * size; k < (sample + 1) * size; ++k)
                (*inY)[k] -= pull * (at.y[k] - originals_[k]);
        }
    });
    if (inX == nullptr) return;
    for (int share = 1; share < shares; ++share) shares_[0] += shares_[share];
    *inX = static_cast<float>(weight) * shares_[0];
}

void TrainingOracle::gradient(const Point& at, Point& slope) {
    differentiate(at, inWindow_, 1.0 / game_.task.batch / options_.window, &slope.x,
                  options_.needsSlopeY ? &slope.y : nullptr);
}

void TrainingOracle::gradientY(const Point& at, Vector& slope) {
    differentiate(at, inWindow_, 0, nullptr, &slope);
}

void TrainingOracle::gradientOf(int i, const Point& at, Vector* inX, Vector* inY) {
    const std::size_t batch = game_.task.batch;
    const std::span<const int> all = inWindow_;
    differentiate(at, i == 0 ? all : all.subspan((i - 1) % rounds_ * batch, batch),
                  1.0 / game_.task.batch / (i == 0 ? options_.window : 1), inX, inY);
}

void TrainingOracle::draw(int t, int iteration) {
    const int place = (t - 1) % rounds_;
    const std::size_t count = options_.minibatch;
    held_.resize(std::max(held_.size(), (place + 1) * count));
    const std::vector<int> drawn =
        shuffled(game_.task.batch, options_.minibatch,
                 {game_.task.seed, Purpose::Minibatch, std::int64_t{round_} << 32U | t, iteration});
    for (std::size_t i = 0; i < count; ++i) held_[place * count + i] = place * game_.task.batch + drawn[i];
}

void TrainingOracle::sumHeld(const Point& at, Point& slope) {
    differentiate(at, held_, 1.0 / options_.minibatch / options_.window, &slope.x, &slope.y);
}

/// All the samples that the last estimate holds were taken where the learner now stands. So summing them afresh, with
/// the new round's in place of the oldest, gives G + (∇̃f_t − ∇̃f_{t−w})/w, and no rounding adds up.
void TrainingOracle::slideEstimate(const Point& at, Point& estimate) {
    draw(round_, 0);
    sumHeld(at, estimate);
}

void TrainingOracle::redrawEstimate(const Point& at, int iteration, Point& estimate) {
    for (int t = std::max(0, round_ - rounds_) + 1; t <= round_; ++t) draw(t, iteration);
    sumHeld(at, estimate);
}

void TrainingOracle::project(Vector& y) const {
    const Eigen::Index size = low_.size();
    for (float* point = y.data(); point < y.data() + y.size(); point += size) {
        for (Eigen::Index k = 0; k < size; ++k) point[k] = std::min(std::max(point[k], low_[k]), high_[k]);
    }
}

}  // namespace sodalab
