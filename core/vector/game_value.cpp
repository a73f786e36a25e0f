#include "core/vector/game_value.h"

#include "core/solver/cuts.h"
#include "core/solver/linear_program.h"
#include "core/solver/saddle.h"

namespace sodalab {
namespace {

/// Φ has a corner wherever y* is not unique.
Bend bendOfEnvelope(const Opponents& opponents) {
    if (opponents.ySet.dimensions() == 0) return opponents.inX;
    if (opponents.replyIsUnique && opponents.inY <= Bend::Convex && opponents.inX == Bend::Smooth) return Bend::Smooth;
    return isConvex(opponents.inX) ? Bend::ConvexWithKinks : Bend::Rough;
}

}  // namespace

GameValue::GameValue(const VectorWindow& window, const Opponents& opponents, const Job& job)
    : opponents_(opponents),
      probe_(window, job),
      reply_(probe_, Side::Y, opponents.ySet, opponents.inY, Minimiser::Care::Nested),
      outer_(opponents.xSet, bendOfEnvelope(opponents),
             opponents.ySet.dimensions() == 0 ? Minimiser::Care::Full : Minimiser::Care::Nested),
      last_(opponents.xSet.dimensions() + opponents.ySet.dimensions()) {
    last_ << asCoordinates(opponents.xSet.wholeCentre()), asCoordinates(opponents.ySet.wholeCentre());
}

std::optional<Coordinates> GameValue::saddle() {
    const int m = opponents_.xSet.dimensions();
    const int n = opponents_.ySet.dimensions();
    Coordinates x(m);
    Coordinates y(n);
    const SaddleField field = [&](const Coordinates& point, Coordinates& slope) {
        probe_.setX(x = point.head(m));
        probe_.setY(y = point.tail(n));
        probe_.slopes(x, y);
        slope << x, -y;
    };
    if (auto same = saddleOf(field, opponents_.xSet, opponents_.ySet, {last_}, 0)) return same;

    std::vector<Coordinates> starts = {last_};
    if (probe_.game().form().degree <= 2) {
        probe_.setX(Coordinates::Zero(m));
        probe_.setY(Coordinates::Zero(n));
        probe_.slopes(x, y);
        const Matrix hessian = probe_.hessian();
        const auto isFlat = [](const Set& set, Bend bend) {
            return bend == Bend::Linear && (set.shape() != Set::Shape::Ball || set.dimensions() == 1);
        };
        if (isFlat(opponents_.xSet, opponents_.inX) && isFlat(opponents_.ySet, opponents_.inY)) {
            starts.push_back(
                equilibriumOf({hessian.topRightCorner(m, n), x, y}, opponents_.xSet, opponents_.ySet).value_or(last_));
        } else {
            starts.push_back(solved(hessian, (Coordinates(m + n) << -x, -y).finished()));  // right if no wall is met
        }
    }
    return saddleOf(field, opponents_.xSet, opponents_.ySet, starts,
                    opponents_.xSet.freeDimensions() <= mostDimensionsForCuts ? 4000 : 200'000);
}

double GameValue::byNestedSearch() {
    Coordinates asked;
    Low top;
    bool isSure = true;
    const auto replyTo = [&](const Coordinates& x) -> const Low& {
        if (asked.size() > 0 && x == asked) return top;
        top = reply_.to(asked = x, top.point.size() > 0 ? &top.point : nullptr);
        isSure = isSure && (top.isSure || !std::isfinite(top.value));
        return top;
    };
    const Objective envelope{[&](const Coordinates& x) { return replyTo(x).value; },
                             [&](const Coordinates& x, Coordinates& slope) {
                                 slope = envelopeSlope(probe_, x, replyTo(x),
                                                       [&](const Coordinates& near) { return reply_.to(near); });
                             }};
    const Low low = outer_.lowest(envelope);
    return low.isSure && isSure ? low.value : undefined;
}

double GameValue::at(int t) {
    if (hasFailed_) return undefined;
    probe_.setRound(t);
    const int m = opponents_.xSet.dimensions();
    const bool isSmooth =
        opponents_.inX <= Bend::Convex && opponents_.inY <= Bend::Convex && opponents_.ySet.dimensions() > 0;
    if (const std::optional<Coordinates> point = isSmooth ? saddle() : std::nullopt) {
        last_ = *point;
        probe_.setX(last_.head(m));
        probe_.setY(last_.tail(last_.size() - m));
        return probe_.value();
    }
    const double value = byNestedSearch();
    hasFailed_ = std::isnan(value) && opponents_.xSet.freeDimensions() > mostDimensionsForCuts;
    return value;
}

}  // namespace sodalab
