#include "ui/figures/long_curve.h"

namespace sodalab {
namespace {

constexpr std::size_t stretches = 8192;

void addOutline(std::vector<Vec2>& outline, std::span<const Vec2> stretch) {
    std::size_t low = 0;
    std::size_t high = 0;
    for (std::size_t i = 1; i < stretch.size(); ++i) {
        if (stretch[i][1] < stretch[low][1] || std::isnan(stretch[low][1])) low = i;
        if (stretch[i][1] > stretch[high][1] || std::isnan(stretch[high][1])) high = i;
    }
    outline.push_back(stretch[std::min(low, high)]);
    if (low != high) outline.push_back(stretch[std::max(low, high)]);
}

}  // namespace

void setPoints(Curve& curve, PointSource source, const Job& job) {
    curve.points.clear();
    if (source.count <= 4 * stretches) {
        curve.points.reserve(source.count);
        for (std::size_t i = 0; i < source.count; ++i) curve.points.push_back(source.at(i));
        return;
    }
    const std::size_t last = source.count - 1;
    const std::size_t length = source.count / stretches;
    std::vector<Vec2> stretch;
    curve.points.push_back(source.at(0));
    for (std::size_t first = 1; first < last; first += length) {
        job.advance(0);
        stretch.resize(std::min(length, last - first));
        for (std::size_t i = 0; i < stretch.size(); ++i) stretch[i] = source.at(first + i);
        addOutline(curve.points, stretch);
    }
    curve.points.push_back(source.at(last));
    curve.whole = std::move(source);
}

std::vector<Vec2> pointsBetween(const Curve& curve, Interval range) {
    const auto stretchOf = [range](const PointSource& source) {
        return std::pair(std::max<std::size_t>(source.countUpTo(range.low), 1) - 1,
                         std::min(source.countUpTo(range.high) + 1, source.count));
    };
    PointSource source = curve.everyPoint();
    // Down to a sixteenth of the curve, the outline has a stretch for every pixel or two.
    if (const auto [first, end] = stretchOf(source); end - first > std::max(source.count / 16, 2 * stretches)) {
        source = {curve.points.size(), [&](std::size_t i) { return curve.points[i]; }};
    }
    const auto [first, end] = stretchOf(source);
    std::vector<Vec2> points;
    points.reserve(end - first);
    for (std::size_t i = first; i < end; ++i) points.push_back(source.at(i));
    return points;
}

std::function<double(int)> runningSums(int count, const std::function<double(int)>& term) {
    constexpr int stride = 8;  // between the sums that are kept
    auto kept = std::make_shared<std::vector<double>>(1, 0.0);
    kept->reserve(static_cast<std::size_t>(count / stride) + 1);
    double total = 0;
    for (int t = 1; t <= count; ++t) {
        total += term(t);
        if (t % stride == 0) kept->push_back(total);
    }
    return [kept, term](int t) {
        double sum = (*kept)[t / stride];
        for (int round = t / stride * stride + 1; round <= t; ++round) sum += term(round);
        return sum;
    };
}

}  // namespace sodalab
