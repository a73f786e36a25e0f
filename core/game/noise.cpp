#include "core/game/noise.h"

#include <algorithm>
#include <cmath>

#include "core/support/random.h"

namespace sodalab {
namespace {

void addScaled(auto& sum, const auto& term, double scale) {
    for (std::size_t k = 0; k < sum.size(); ++k) sum[k] += scale * term[k];
}

}  // namespace

template <class Vector>
WindowNoise<Vector>::WindowNoise(NoiseKind kind, double sigma, int window, int dimensions, std::uint64_t seed)
    : kind_(kind),
      radius_(sigma / window),
      deviation_(radius_ / std::sqrt(dimensions)),
      window_(window),
      dimensions_(static_cast<std::size_t>(dimensions)),
      seed_(seed) {
    state = {zero(), zero()};
}

template <class Vector>
Vector WindowNoise<Vector>::zero() const {
    Vector vector{};
    if constexpr (requires { vector.resize(0); }) vector.resize(dimensions_);
    return vector;
}

template <class Vector>
Vector WindowNoise<Vector>::normal(const DrawKey& key) const {
    if constexpr (std::is_aggregate_v<Vector>) {
        return normalDraws(key, dimensions_);
    } else {
        Vector draws = zero();
        fillNormal(key, draws);
        return draws;
    }
}

template <class Vector>
Vector WindowNoise<Vector>::sample(int t, int iteration, int index) const {
    const Vector draws = normal({seed_, Purpose::Sample, t, iteration, index});
    double squared = 0;
    for (std::size_t k = 0; k < dimensions_; ++k) squared += draws[k] * draws[k];
    Vector noise = zero();
    addScaled(noise, draws, kind_ == NoiseKind::Gaussian ? deviation_ : radius_ / std::sqrt(std::max(squared, 1e-300)));
    return noise;
}

template <class Vector>
Vector WindowNoise<Vector>::takeShare(int index) const {
    if (kind_ == NoiseKind::Bounded) return sample(state.round, state.iteration, index);
    // Gaussian samples are drawn as one sum S. Given S, one of m of them is N(S/m, (1 − 1/m)·deviation²).
    const double held = state.round - index + 1;
    Vector share = zero();
    addScaled(share, state.redrawn, 1 / held);
    addScaled(share, normal({seed_, Purpose::SampleShare, state.round, state.iteration, index}),
              deviation_ * std::sqrt(1 - 1 / held));
    return share;
}

template <class Vector>
void WindowNoise<Vector>::slide(int t) {
    if (radius_ == 0) return;
    addScaled(state.arrived, sample(t, 0, t), 1);
    const int leaving = t - window_;
    if (leaving > state.round) {
        addScaled(state.arrived, sample(leaving, 0, leaving), -1);
    } else if (leaving >= 1) {
        addScaled(state.redrawn, takeShare(leaving), -1);
    }
}

template <class Vector>
void WindowNoise<Vector>::redraw(int t, int iteration) {
    if (radius_ == 0) return;
    state = {zero(), zero(), t, iteration};
    const int count = std::min(t, window_);
    if (kind_ == NoiseKind::Gaussian) {
        addScaled(state.redrawn, normal({seed_, Purpose::SampleSum, t, iteration}), deviation_ * std::sqrt(count));
    } else {
        for (int index = t - count + 1; index <= t; ++index) addScaled(state.redrawn, sample(t, iteration, index), 1);
    }
}

template class WindowNoise<std::array<double, 4>>;
template class WindowNoise<std::vector<double>>;

}  // namespace sodalab
