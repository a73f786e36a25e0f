#pragma once

#include <array>
#include <cstdint>

namespace sodalab {

enum class NoiseKind : std::uint8_t { Gaussian, Bounded };

/// Coordinates in the order x1, [x2], y1, [y2], with no gaps.
using NoiseVector = std::array<double, 4>;

/// What SODA-SFO remembers of the samples that its estimate holds. Keeping it for each round makes replay exact.
struct NoiseState {
    NoiseVector redrawn{};  // the noise summed over the samples of the last iteration that are still in the window
    NoiseVector arrived{};  // the same for the samples that have opened a round since
    int round = 0;          // the last iteration
    int iteration = 0;
};

/// The noise in SODA-SFO's estimate of ∇F_{t,w}. Each sample has E‖noise‖² = σ²/w² (ruling 11).
class WindowNoise {
public:
    WindowNoise(NoiseKind kind, double sigma, int window, int dimensions, std::uint64_t seed);

    /// Round t opens: a fresh sample of f_t comes in, and the held sample of f_{t−w} goes out (ruling 10).
    void slide(int t);
    /// Every sample in the window is drawn afresh.
    void redraw(int t, int iteration);
    NoiseVector inEstimate() const;
    bool isOn() const { return radius_ != 0; }

    NoiseState state;

private:
    NoiseVector sample(int t, int iteration, int index) const;
    NoiseVector takeShare(int index) const;

    NoiseKind kind_;
    double radius_;     // σ/w
    double deviation_;  // of one coordinate of a Gaussian sample
    int window_;
    std::size_t dimensions_;
    std::uint64_t seed_;
};

}  // namespace sodalab
