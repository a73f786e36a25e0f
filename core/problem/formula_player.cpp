#include "core/problem/formula_player.h"

#include "core/problem/landscape.h"
#include "core/solver/dense.h"

namespace sodalab {
namespace {

template <class Point>
IteratePoints<Point> converted(const IteratePoints<std::span<const double>>& points, const auto& convert) {
    IteratePoints<Point> result{convert(points.x), convert(points.y), convert(points.unprojectedX),
                                convert(points.unprojectedY)};
    if (points.trial) result.trial = {convert(points.trial->first), convert(points.trial->second)};
    return result;
}

}  // namespace

std::string whyLost(const LearnerPlan& plan, std::span<const double> x, std::span<const double> y, int t,
                    const std::stop_token& stop) {
    if (!(asCoordinates(x).squaredNorm() <= 1e200)) return "x grew past 1e100";
    if (asCoordinates(y).squaredNorm() > 1e200) return "y grew past 1e100";
    if (!asCoordinates(y).allFinite()) y = plan.problem->ySet.wholeCentre();
    const auto landscape = plan.landscape();
    for (int i = t; i > std::max(0, t - plan.options.window); --i) {
        throwIfCancelled(stop);
        std::string cause = landscape->whyUndefined(i, x, y);
        if (!cause.empty()) return cause;
    }
    return "the gradient overflowed";
}

Iterate iterateOf(const Problem& problem, IteratePoints<std::span<const double>> points, int k, StopValue stop,
                  std::pair<double, double> steps) {
    points.unprojectedX = problem.xSet.aimOf(points.x, points.unprojectedX);
    points.unprojectedY = problem.ySet.aimOf(points.y, points.unprojectedY);
    Iterate iterate{converted<Vec2>(points, firstTwo), k, stop, nullptr, {steps.first, steps.second}};
    if (points.x.size() <= 2 && points.y.size() <= 2) return iterate;
    const auto copy = [](std::span<const double> entries) { return std::vector(entries.begin(), entries.end()); };
    iterate.whole =
        std::make_shared<const IteratePoints<std::vector<double>>>(converted<std::vector<double>>(points, copy));
    return iterate;
}

}  // namespace sodalab
