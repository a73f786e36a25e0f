#include "core/sweep/analysis.h"

#include <tuple>

namespace sodalab {

std::optional<PowerLaw> fitPowerLaw(const SweepAxis& axis, std::span<const PointSummary> points) {
    std::vector<Vec2> logs;
    Interval over{infinity, 0};
    Vec2 sum{};
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 point = {std::log(axis.values[i]), std::log(points[i].mean)};
        if (!isSound(points[i].fate) || !isFinite(point)) continue;
        logs.push_back(point);
        over = {std::min(over.low, axis.values[i]), std::max(over.high, axis.values[i])};
        sum = {sum[0] + point[0], sum[1] + point[1]};
    }
    const Vec2 centre = {sum[0] / static_cast<double>(logs.size()), sum[1] / static_cast<double>(logs.size())};
    double covariance = 0;
    double variance = 0;
    for (const auto& [x, y] : logs) {
        covariance += (x - centre[0]) * (y - centre[1]);
        variance += (x - centre[0]) * (x - centre[0]);
    }
    if (!(variance > 0)) return std::nullopt;
    const double slope = covariance / variance;
    double misfit = 0;
    for (const auto& [x, y] : logs) misfit += std::pow(y - centre[1] - slope * (x - centre[0]), 2);
    return PowerLaw{slope, centre[1] - slope * centre[0], over,
                    std::sqrt(misfit / static_cast<double>(logs.size())) > std::log(1.3)};
}

std::optional<TheorySlope> theorySlope(const SweepAxis& axis, const Measure& measure, const LearnerSpec& learner) {
    const Algorithm& algorithm = *learner.algorithm;
    const int theorem = theoremOn(measure.theorem, algorithm);
    const SettingInfo* setting = settingAt(axis.key);
    const bool hasIt = setting != nullptr && appliesTo(*setting, learner) && learner.hasStopTest();
    if (!hasIt || !algorithm.isCoveredBy(theorem) || !measure.powers.contains(axis.key.name)) return std::nullopt;
    return TheorySlope{measure.powers.at(axis.key.name), theorem};
}

std::vector<std::size_t> paretoFront(std::span<const PointSummary> points) {
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (isSound(points[i].fate) && std::isfinite(points[i].mean)) order.push_back(i);
    }
    std::ranges::sort(order, {}, [&](std::size_t i) { return std::tuple(points[i].gradientCalls, points[i].mean, i); });
    std::vector<std::size_t> front;
    for (const std::size_t i : order) {
        if (front.empty() || points[i].mean < points[front.back()].mean) front.push_back(i);
    }
    return front;
}

std::vector<Basin> basinsOf(std::span<const PointSummary> points, const GameSpec& game, std::size_t most) {
    constexpr std::size_t mostTried = 200;  // ends that are all apart must not take quadratic time
    const int m = game.x.dimensions();
    Box sides = game.x.set().bounds();
    for (const Set ySet = game.y.set(); const Interval& side : ySet.bounds()) sides.push_back(side);
    std::vector<double> end(sides.size());
    const auto isNear = [&](const Basin& basin) {
        for (std::size_t k = 0; k < end.size(); ++k) {
            if (!(std::abs(basin.end[k] - end[k]) <= 0.04 * sides[k].width())) return false;
        }
        return true;
    };
    std::vector<Basin> basins;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const PointSummary& run = points[i];
        if (!isSound(run.fate)) continue;
        for (int k = 0; k < std::ssize(end); ++k)
            end[k] = !run.end.empty() ? run.end[k] : (k < m ? run.x[k] : run.y[k - m]);
        const auto home = std::ranges::find_if(basins, isNear);
        if (home == basins.end()) {
            if (basins.size() < mostTried) basins.push_back({end, {i}});
            continue;
        }
        home->points.push_back(i);
        for (std::size_t k = 0; k < end.size(); ++k)  // the running mean
            home->end[k] += (end[k] - home->end[k]) / static_cast<double>(home->points.size());
    }
    std::ranges::stable_sort(basins, std::greater(), [](const Basin& basin) { return basin.points.size(); });
    basins.resize(std::min(most, basins.size()));
    std::ranges::sort(basins, {}, &Basin::end);
    return basins;
}

}  // namespace sodalab
