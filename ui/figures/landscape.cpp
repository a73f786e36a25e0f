#include "ui/figures/landscape.h"

namespace sodalab {
namespace {

double quantile(std::span<const double> sorted, double share) {
    return sorted[static_cast<std::size_t>(share * static_cast<double>(sorted.size() - 1))];
}

}  // namespace

std::vector<double> evenlySpaced(Interval range, int count) {
    std::vector<double> values;
    values.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) values.push_back(range.at(i / (count - 1.0)));
    return values;
}

std::vector<Vec2> alongLine(Interval range, int count) {
    return gridOver({range}, count);
}

std::vector<double> sampleEnvelope(const Scene& scene, int t, std::span<const Vec2> x) {
    return scene.landscape().envelope(t, {scene.slice(&Path::x, t), x}, scene.job);
}

std::shared_ptr<const std::vector<double>> valuesOverRun(const Scene& scene, const std::string& key, const Box& box,
                                                         const Relief& relief, const Arena* arena) {
    const auto collect = [&] {
        constexpr int roundsSampled = 13;
        const int last = scene.setup.rounds;
        const int first = std::min(last, scene.window());
        const bool isSliced = arena != nullptr && arena->isSlice();
        std::vector<Vec2> points = gridOver(box, box.size() == 1 ? 64 : (isSliced ? 7 : 16));
        if (arena != nullptr) std::erase_if(points, [&](const Vec2& place) { return !arena->shows(place); });
        std::vector<double> values;
        for (int i = 0; i < roundsSampled; ++i) {
            // Steps of the golden ratio fall in with no period of the game.
            const int t = first + static_cast<int>(std::fmod(i * 0.6180339887, 1.0) * (last - first + 1));
            for (const double value : relief(t, points)) {
                if (std::abs(value) < 1e300) values.push_back(value);
            }
        }
        std::ranges::sort(values);
        return values;
    };
    return scene.cache.get<std::vector<double>>(key, scene.setup.plans[scene.focus].landscape(),
                                                {box.front().low, box.front().high, box.back().low, box.back().high},
                                                collect);
}

std::vector<double> contourLevels(std::span<const double> sorted) {
    constexpr int bands = 20;
    if (sorted.empty()) return {0};
    const Interval range{sorted.front(), quantile(sorted, 0.98)};
    if (!(range.width() > 1e-12 * std::abs(range.high))) return {range.low - 1, range.low + 1};
    const auto level = [&](int i) {
        const double share = static_cast<double>(i) / bands;
        return std::lerp(quantile(sorted, 0.98 * share), range.at(share), 0.3);
    };
    std::vector<double> levels;
    for (int i = 1; i < bands; ++i) {
        const double gap = std::min(level(i) - level(i - 1), level(i + 1) - level(i));
        const double unit = std::pow(10.0, std::floor(std::log10(gap / 2)));
        const double rounded = std::round(level(i) / unit) * unit;
        if (std::isfinite(rounded) && (levels.empty() || rounded > levels.back())) levels.push_back(rounded);
    }
    return levels.empty() ? std::vector{range.centre()} : levels;
}

std::shared_ptr<const Field> fieldOver(const Scene& scene, Field names, const Box& box, const Relief& relief, int side,
                                       const Arena* arena) {
    auto field = std::make_shared<Field>(std::move(names));
    field->xs = evenlySpaced(box[0], side);
    field->ys = evenlySpaced(box[1], side);
    field->values = relief(scene.round, gridOver(box, side));
    field->levels = contourLevels(*valuesOverRun(scene, "levels of " + field->name, box, relief, arena));
    return field;
}

Interval valleyLimits(std::span<const double> sorted, double bound) {
    if (sorted.empty()) return {-1, 1};
    const double low = sorted.front();
    const double high = std::min(sorted.back(), low + 1.6 * (quantile(sorted, 0.8) - low));
    const double rounding = 1e-12 * std::max(std::abs(high), std::fmin(1.0, 0.01 * bound));
    const double margin = high - low > rounding ? 0.08 * (high - low) : std::max(1.0, std::abs(high));
    return {low - margin, high + margin};
}

}  // namespace sodalab
