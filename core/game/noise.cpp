#include "core/game/noise.h"

#include <algorithm>
#include <cmath>

#include "core/support/random.h"

namespace sodalab {
namespace {

void addScaled(NoiseVector& sum, const NoiseVector& term, double scale) {
    for (std::size_t k = 0; k < sum.size(); ++k) sum[k] += scale * term[k];
}

}  // namespace

WindowNoise::WindowNoise(NoiseKind kind, double sigma, int window, int dimensions, std::uint64_t seed)
    : kind_(kind),
      radius_(sigma / window),
      deviation_(radius_ / std::sqrt(dimensions)),
      window_(window),
      dimensions_(static_cast<std::size_t>(dimensions)),
      seed_(seed) {}

NoiseVector WindowNoise::sample(int t, int iteration, int index) const {
    const NoiseVector normal = normalDraws({seed_, Purpose::Sample, t, iteration, index}, dimensions_);
    double squared = 0;
    for (std::size_t k = 0; k < dimensions_; ++k) squared += normal[k] * normal[k];
    NoiseVector noise{};
    addScaled(noise, normal,
              kind_ == NoiseKind::Gaussian ? deviation_ : radius_ / std::sqrt(std::max(squared, 1e-300)));
    return noise;
}

NoiseVector WindowNoise::takeShare(int index) const {
    if (kind_ == NoiseKind::Bounded) return sample(state.round, state.iteration, index);
    // Gaussian samples are drawn as one sum S. Given S, one of m of them is N(S/m, (1 − 1/m)·deviation²).
    const double held = state.round - index + 1;
    NoiseVector share{};
    addScaled(share, state.redrawn, 1 / held);
    addScaled(share, normalDraws({seed_, Purpose::SampleShare, state.round, state.iteration, index}, dimensions_),
              deviation_ * std::sqrt(1 - 1 / held));
    return share;
}

void WindowNoise::slide(int t) {
    if (radius_ == 0) return;
    addScaled(state.arrived, sample(t, 0, t), 1);
    const int leaving = t - window_;
    if (leaving > state.round) {
        addScaled(state.arrived, sample(leaving, 0, leaving), -1);
    } else if (leaving >= 1) {
        addScaled(state.redrawn, takeShare(leaving), -1);
    }
}

void WindowNoise::redraw(int t, int iteration) {
    if (radius_ == 0) return;
    state = {{}, {}, t, iteration};
    const int count = std::min(t, window_);
    if (kind_ == NoiseKind::Gaussian) {
        addScaled(state.redrawn, normalDraws({seed_, Purpose::SampleSum, t, iteration}, dimensions_),
                  deviation_ * std::sqrt(count));
    } else {
        for (int index = t - count + 1; index <= t; ++index) addScaled(state.redrawn, sample(t, iteration, index), 1);
    }
}

NoiseVector WindowNoise::inEstimate() const {
    NoiseVector noise{};
    for (std::size_t k = 0; k < dimensions_; ++k) noise[k] = (state.redrawn[k] + state.arrived[k]) / window_;
    return noise;
}

}  // namespace sodalab
