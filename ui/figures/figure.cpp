#include "ui/figures/figure.h"

namespace sodalab {

std::size_t PointSource::countUpTo(double x) const {
    std::size_t low = 0;
    for (std::size_t high = count; low < high;) {
        const std::size_t middle = (low + high) / 2;
        if (x < at(middle)[0]) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

PointSource Curve::everyPoint() const {
    return whole.at ? whole : PointSource{points.size(), [this](std::size_t i) { return points[i]; }};
}

std::optional<Vec2> Curve::pointUpTo(double x) const {
    const PointSource source = everyPoint();
    const std::size_t count = source.countUpTo(x);
    return count > 0 ? std::optional(source.at(count - 1)) : std::nullopt;
}

Vec2 Track::at(double halfStep) const {
    const auto next = std::ranges::upper_bound(stops, halfStep, {}, &Stop::halfStep);
    if (next == stops.begin()) return stops.front().point;
    const Stop& from = *(next - 1);
    if (next == stops.end() || !isFinite(next->point)) return from.point;
    const double share = (halfStep - from.halfStep) / (next->halfStep - from.halfStep);
    return {std::lerp(from.point[0], next->point[0], share), std::lerp(from.point[1], next->point[1], share)};
}

double Field::at(const Vec2& point) const {
    if (!Interval{xs.front(), xs.back()}.contains(point[0]) || !Interval{ys.front(), ys.back()}.contains(point[1])) {
        return undefined;
    }
    const auto cellOf = [](const std::vector<double>& nodes, double value) {
        return static_cast<std::size_t>(std::upper_bound(nodes.begin() + 1, nodes.end() - 1, value) - nodes.begin() -
                                        1);
    };
    const std::size_t i = cellOf(xs, point[0]);
    const std::size_t j = cellOf(ys, point[1]);
    const auto alongRow = [&](std::size_t row) {
        return std::lerp(values[row * xs.size() + i], values[row * xs.size() + i + 1],
                         (point[0] - xs[i]) / (xs[i + 1] - xs[i]));
    };
    return std::lerp(alongRow(j), alongRow(j + 1), (point[1] - ys[j]) / (ys[j + 1] - ys[j]));
}

}  // namespace sodalab
