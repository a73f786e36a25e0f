#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/support/random.h"

namespace sodalab {

enum class NoiseKind : std::uint8_t { Gaussian, Bounded };

/// The noise in SODA-SFO's estimate of ∇F_{t,w}. Each sample has E‖noise‖² = σ²/w² (ruling 11). A Vector has the
/// coordinates of x and then those of y, with no gap: an array of four for a game in the plane, else a std::vector.
template <class Vector>
class WindowNoise {
public:
    /// What is remembered of the samples that the estimate holds. Keeping it for a round makes replay exact.
    struct State {
        Vector redrawn{};  // the noise summed over the samples of the last iteration that are still in the window
        Vector arrived{};  // the same for the samples that have opened a round since
        int round = 0;     // the last iteration
        int iteration = 0;
    };

    WindowNoise(NoiseKind kind, double sigma, int window, int dimensions, std::uint64_t seed);

    /// Round t opens: a fresh sample of f_t comes in, and the held sample of f_{t−w} goes out (ruling 10).
    void slide(int t);
    /// Every sample in the window is drawn afresh.
    void redraw(int t, int iteration);
    /// The noise in one sample of f_index.
    Vector sample(int t, int iteration, int index) const;
    double inEstimate(std::size_t k) const { return (state.redrawn[k] + state.arrived[k]) / window_; }
    bool isOn() const { return radius_ != 0; }

    State state;

private:
    Vector zero() const;
    Vector normal(const DrawKey& key) const;

    Vector takeShare(int index) const;

    NoiseKind kind_;
    double radius_;     // σ/w
    double deviation_;  // of one coordinate of a Gaussian sample
    int window_;
    std::size_t dimensions_;
    std::uint64_t seed_;
};

using PlanarNoise = WindowNoise<std::array<double, 4>>;
using VectorNoise = WindowNoise<std::vector<double>>;

}  // namespace sodalab
