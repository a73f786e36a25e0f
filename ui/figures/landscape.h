#pragma once

#include <functional>
#include <span>
#include <vector>

#include "ui/figures/scene.h"

/// Samples of F and Φ for the views that draw them.
namespace sodalab {

std::vector<double> evenlySpaced(Interval range, int count);
/// Points (x, 0).
std::vector<Vec2> alongLine(Interval range, int count);

/// Φ_{t,w} at places of x's arena.
std::vector<double> sampleEnvelope(const Scene& scene, int t, std::span<const Vec2> x);

/// The values of a landscape in round t at some points of its plane.
using Relief = std::function<std::vector<double>(int t, std::span<const Vec2> points)>;

/// Sorted values from rounds all over the run, so that levels and limits drawn from them stand still while it plays.
/// With a arena, they come from the places that it shows.
std::shared_ptr<const std::vector<double>> valuesOverRun(const Scene& scene, const std::string& key, const Box& box,
                                                         const Relief& relief, const Arena* arena = nullptr);
/// Round levels, closer together where the values crowd.
std::vector<double> contourLevels(std::span<const double> sorted);

/// The present round's landscape over a box of two dimensions.
std::shared_ptr<const Field> fieldOver(const Scene& scene, Field names, const Box& box, const Relief& relief, int side,
                                       const Arena* arena = nullptr);

/// Limits for a curve of such values. Steep flanks may leave the plot, so that the valleys keep their shape.
/// `bound` is the size of f: differences that are only its rounding make a flat curve.
Interval valleyLimits(std::span<const double> sorted, double bound);

}  // namespace sodalab
