#include "core/metrics/box_search.h"

#include "core/metrics/climb.h"
#include "core/metrics/cutting.h"

namespace sodalab {
namespace {

constexpr double roundingShare = 1e-13;
// Along a crease in a plane, the boxes that cannot be dropped multiply as they shrink. So the search only finds the
// right ridge, and a local method follows it.
constexpr double creaseShare = 1e-5;
constexpr double narrowestShare = 0x1p-50;

/// The maximum of slope·d + curvature·d²/2 over the steps d.
double parabolaTop(double slope, double curvature, const Interval& steps) {
    const auto at = [&](double d) { return slope * d + curvature * d * d / 2; };
    if (curvature < 0) return at(std::clamp(-slope / curvature, steps.low, steps.high));
    return std::max(at(steps.low), at(steps.high));
}

/// How far the nearest and the farthest point of a box are from the centre of a disc.
Interval distancesOf(const Sides& sides, const Vec2& centre) {
    Vec2 nearest{};
    Vec2 farthest{};
    for (std::size_t k = 0; k < 2; ++k) {
        nearest[k] = std::clamp(centre[k], sides[k].low, sides[k].high) - centre[k];
        farthest[k] = std::max(centre[k] - sides[k].low, sides[k].high - centre[k]);
    }
    return {std::sqrt(squaredNorm(nearest)), std::sqrt(squaredNorm(farthest))};
}

}  // namespace

BoxSearch::BoxSearch(const WindowedGame& game, Care care, const Job& job)
    : set_(game.game().ySet()),
      care_(care),
      job_(job),
      value_(game.game(), Game::Program::Value, game.tables(job)),
      ascent_(game.game(), Game::Program::Ascent, game.tables(job)),
      values_(game.game().tape(Game::Program::Value), game.tables(job)),
      ascents_(game.game().tape(Game::Program::Ascent), game.tables(job)),
      whole_(sidesOf(set_.bounds())) {}

BoxSearch::Top BoxSearch::highest(int t, const Vec2& x, const Vec2& guess) {
    job_.advance(0);
    value_.place(t, {&x, 1});
    ascent_.place(t, {&x, 1});
    values_.place(t, sidesAt(x));
    ascents_.place(t, sidesAt(x));
    values_.run(whole_);
    const Enclosure all = values_.output(0);
    Top top = topAt(isFinite(guess) ? guess : set_.centre());
    const Vec2 start = top.y;
    slack_ = roundingShare * ((std::isfinite(top.value) ? std::abs(top.value) : 0) + std::min(1.0, all.width()));

    search(whole_, top);
    if (top.y != start) top = climbed(top);
    const bool onLine = set_.dimensions() == 1;
    const double reach = onLine ? 1e-9 : 1.0 / 16;
    if (const Texture texture = all.texture == Texture::Smooth ? all.texture : textureNear(top.y, reach);
        texture != Texture::Smooth) {
        if (onLine) {
            top = narrowed(top, reach, [this](double y) { return topAt({y, 0}); });
        } else {
            top = alongCrease(top);
            const auto topOver = [this, y2 = top.y[1]](double y1) { return onChord(y1, y2); };
            if (texture == Texture::Broken && care_ == Care::ForScores)
                top = narrowed(topOver(top.y[0]), reach, topOver);
        }
        if (isPole(top)) top.value = infinity;
    }
    return std::isfinite(top.value) ? top : Top{{undefined, 0}, undefined};
}

BoxSearch::Top BoxSearch::topAt(const Vec2& y) {
    value_.run(y);
    const double value = value_.output(0, 0);
    return {y, std::isnan(value) ? -infinity : value};
}

void BoxSearch::search(const Sides& whole, Top& best) {
    const auto consider = [&](Sides sides) {
        const double ceiling = ceilingOf(sides, best);
        if (!(ceiling > best.value + slack_)) return;
        heap_.push_back({sides, ceiling});
        std::ranges::push_heap(heap_, {}, &Cell::ceiling);
    };
    const auto shareOf = [&](const Sides& sides, std::size_t k) {
        return sides[k].width() > 0 ? sides[k].width() / whole_[k].width() : 0;
    };
    heap_.clear();
    consider(whole);
    // The limit is met where a whole curve of points is highest, and by then one of them is in hand.
    for (int splits = care_ == Care::ForScores ? 4000 : 250; splits > 0 && !heap_.empty(); --splits) {
        std::ranges::pop_heap(heap_, {}, &Cell::ceiling);
        const auto [sides, ceiling] = heap_.back();
        heap_.pop_back();
        if (ceiling <= best.value + slack_) return;
        const std::size_t k = shareOf(sides, 1) > shareOf(sides, 0) ? 1 : 0;
        const double middle = sides[k].centre();
        if (shareOf(sides, k) < narrowestShare || middle == sides[k].low || middle == sides[k].high) continue;
        for (const auto end : {&Interval::low, &Interval::high}) {
            Sides half = sides;
            half[k].*end = middle;
            consider(half);
        }
    }
}

/// Also tries the box's middle, and shrinks the box to a face where F rises towards that face throughout.
double BoxSearch::ceilingOf(Sides& sides, Top& best) {
    const Interval distances = set_.isDisc() ? distancesOf(sides, set_.centre()) : Interval{};
    if (distances.low > set_.radius()) return -infinity;
    values_.run(sides);
    const Enclosure values = values_.output(0);
    if (!(values.high > best.value + slack_)) return -infinity;

    const bool continuous = values.texture != Texture::Broken;
    if (continuous) ascents_.run(sides);
    for (std::size_t k = 0; k < 2 && continuous && distances.high <= set_.radius(); ++k) {
        if (ascents_.output(1 + k).low >= 0) sides[k].low = sides[k].high;
        if (ascents_.output(1 + k).high <= 0) sides[k].high = sides[k].low;
    }
    const Top middle = topAt({sides[0].centre(), sides[1].centre()});
    const Vec2 inside = set_.project(middle.y);
    if (const Top tried = inside == middle.y ? middle : topAt(inside); tried.value > best.value + slack_) best = tried;

    const bool smooth = values.texture == Texture::Smooth;
    double ceiling = values.high;
    if (continuous) {
        ceiling = std::fmin(ceiling, taylorCeiling(sides, middle, smooth));
        if (sides[0].contains(best.y[0]) && sides[1].contains(best.y[1]) && ceiling > best.value + slack_)
            ceiling = std::fmin(ceiling, taylorCeiling(sides, best, smooth));
    }
    const bool creased = !smooth && sides[0].width() > 0 && sides[1].width() > 0;
    return creased ? ceiling - slack_ * (creaseShare / roundingShare) : ceiling;
}

/// From F at one point and the bounds on its derivatives in the box. In a disc of radius r about c, F is at most
/// F + ν(r² − |y − c|²)/2 for any ν ≥ 0, and the ν that cancels the outward slope makes the ceiling tight at the rim.
double BoxSearch::taylorCeiling(const Sides& sides, const Top& around, bool smooth) {
    if (!std::isfinite(around.value)) return infinity;
    ascent_.run(around.y);
    const Vec2 slope = ascent_.pair(1, 0);
    const Vec2 offset = {around.y[0] - set_.centre()[0], around.y[1] - set_.centre()[1]};
    const double radius2 = set_.radius() * set_.radius();
    const bool atRim = set_.isDisc() && distancesOf(sides, set_.centre()).high >= set_.radius();
    const double nu = atRim ? std::fmax(0, (slope[0] * offset[0] + slope[1] * offset[1]) / radius2) : 0;

    const double h11 = ascents_.output(3).high;
    const double h22 = ascents_.output(5).high;
    const double h12 = std::max(-ascents_.output(4).low, ascents_.output(4).high);
    const bool flat = sides[0].width() == 0 || sides[1].width() == 0;
    const double steepest =
        flat ? (sides[0].width() > 0 ? h11 : h22) : (h11 + h22) / 2 + std::hypot((h11 - h22) / 2, h12);
    double firstOrder = 0;
    double secondOrder = 0;
    for (std::size_t k = 0; k < 2; ++k) {
        const Interval steps{sides[k].low - around.y[k], sides[k].high - around.y[k]};
        const Interval slopes = ascents_.output(1 + k);
        firstOrder += productOf({slopes.low - nu * offset[k], slopes.high - nu * offset[k]}, steps).high;
        secondOrder += parabolaTop(slope[k] - nu * offset[k], steepest - nu, steps);
    }
    const double rise = smooth && std::isfinite(secondOrder) ? std::fmin(firstOrder, secondOrder) : firstOrder;
    return around.value + nu * (radius2 - squaredNorm(offset)) / 2 + rise;
}

/// Values place a smooth top to half its digits, and slopes give the rest.
BoxSearch::Top BoxSearch::climbed(const Top& start) {
    Climb climb(set_, start.y, whole_[0].width() / 64);
    while (!climb.done) {
        ascent_.run(climb.trial);
        climb.advance(ascent_.output(0, 0), ascent_.pair(1, 0),
                      {ascent_.output(3, 0), ascent_.output(4, 0), ascent_.output(5, 0)}, false);
    }
    const Top top = topAt(climb.trial);
    return top.value >= start.value - slack_ / 64 ? top : start;
}

BoxSearch::Top BoxSearch::alongCrease(const Top& start) {
    Top best = start;
    for (const double reach : {1.0 / 16, 1.0 / 256}) {  // the wider one may hold another ridge
        Cutting cutting(set_, best.y, reach);
        while (!cutting.done) {
            ascent_.run(cutting.trial);
            cutting.advance(ascent_.output(0, 0), ascent_.pair(1, 0));
        }
        if (const Top top = topAt(cutting.trial); top.value > best.value) best = top;
    }
    return best;
}

/// The top among the points of Y that have this first coordinate.
BoxSearch::Top BoxSearch::onChord(double y1, double y2) {
    Sides chord = {{{y1, y1}, whole_[1]}};
    if (set_.isDisc()) {
        const double half = std::sqrt(std::max(0.0, std::pow(set_.radius(), 2) - std::pow(y1 - set_.centre()[0], 2)));
        chord[1] = {set_.centre()[1] - half, set_.centre()[1] + half};
    }
    Top top = topAt({y1, std::clamp(y2, chord[1].low, chord[1].high)});
    search(chord, top);
    return top;
}

/// A golden-section search along the first coordinate. It uses values alone, so it ends on a corner or a jump's edge.
BoxSearch::Top BoxSearch::narrowed(Top top, double reach, const std::function<Top(double)>& topOver) const {
    constexpr double golden = 0.381966;
    const Interval& side = whole_[0];
    Interval bracket{std::max(side.low, top.y[0] - reach * side.width()),
                     std::min(side.high, top.y[0] + reach * side.width())};
    for (int step = 0; step < 64; ++step) {
        const double here = top.y[0];
        const bool up = bracket.high - here > here - bracket.low;
        const double probe = std::lerp(here, up ? bracket.high : bracket.low, golden);
        if (probe == here) break;
        if (const Top other = topOver(probe); other.value > top.value) {
            (up ? bracket.low : bracket.high) = here;
            top = other;
        } else {
            (up ? bracket.high : bracket.low) = probe;
        }
    }
    return top;
}

Texture BoxSearch::textureNear(const Vec2& y, double share) {
    Sides near{};
    for (std::size_t k = 0; k < 2; ++k) {
        const double reach = share * whole_[k].width();
        near[k] = {std::max(whole_[k].low, y[k] - reach), std::min(whole_[k].high, y[k] + reach)};
    }
    values_.run(near);
    return values_.output(0).texture;
}

/// Whether F has no ceiling here, and is still rising steeply within a billionth of Y.
bool BoxSearch::isPole(const Top& top) {
    constexpr double share = 1e-9;
    textureNear(top.y, share);
    if (values_.output(0).high < infinity) return false;
    const double leastRise = 0.01 * std::max(std::abs(top.value), slack_ / roundingShare);
    for (const double step : {-share, share}) {
        const Vec2 beside =
            set_.project({top.y[0] + step * whole_[0].width(), top.y[1] + 0.7 * step * whole_[1].width()});
        if (beside != top.y && top.value - topAt(beside).value < leastRise) return false;
    }
    return true;
}

}  // namespace sodalab
