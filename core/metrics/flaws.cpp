#include "core/metrics/flaws.h"

#include "core/game/sampler.h"
#include "core/tape/enclosure_runner.h"

namespace sodalab {
namespace {

/// A box of x_range × Y in one round. Its axes are x1, x2, y1 and y2.
struct Region {
    int t = 1;
    Sides x{};
    Sides y{};

    Interval& operator[](std::size_t axis) { return axis < 2 ? x[axis] : y[axis - 2]; }
    Site centre() const { return {t, {x[0].centre(), x[1].centre()}, {y[0].centre(), y[1].centre()}}; }
    Region with(std::size_t axis, const Interval& side) const {
        Region region = *this;
        region[axis] = side;
        return region;
    }
    std::array<Region, 2> halves(std::size_t axis) {
        const Interval side = (*this)[axis];
        return {with(axis, {side.low, side.centre()}), with(axis, {side.centre(), side.high})};
    }
    void enclose(EnclosureRunner& runner) const {
        runner.place(t, x);
        runner.run(y);
    }
};

Region wholeOf(const Game& game, int t) {
    return {t, sidesOf(game.xRange()), sidesOf(game.ySet().bounds())};
}

class LineScanner {
public:
    LineScanner(const Game& game, double ell)
        : game_(game),
          ell_(ell),
          values_(game.tape(Game::Program::Value), game.singleRounds()),
          value_(game, Game::Program::Value, game.singleRounds()),
          gradient_(game, Game::Program::Gradient, game.singleRounds()) {}

    bool isRough(const Region& region) {
        region.enclose(values_);
        return values_.output(0).texture == Texture::Kinked || values_.output(0).texture == Texture::Broken;
    }

    /// Halves the line down to each place where it may be rough, and looks at both sides of that place.
    void scan(Region line, std::size_t axis) {
        const Interval whole = line[axis];
        const double narrowest = std::max(1e-9 * whole.width(), 1e-14 * std::max(-whole.low, whole.high));
        std::vector<Region> parts = {line};
        for (int looks = 0; looks < 600 && !parts.empty() && wants(axis); ++looks) {
            Region part = parts.back();
            parts.pop_back();
            if (!isRough(part)) continue;
            if (part[axis].width() > narrowest) {
                for (const Region& half : part.halves(axis)) parts.push_back(half);
            } else {
                const Interval across{std::max(whole.low, part[axis].low - narrowest),
                                      std::min(whole.high, part[axis].high + narrowest)};
                compareSides(part.with(axis, across), axis, whole);
            }
        }
    }

    /// Whether a line along this axis could still tell something new.
    bool wants(std::size_t axis) const { return !found || (axis >= 2 && !found->breaksConcavity); }

    std::optional<Flaw> found;

private:
    void compareSides(Region spot, std::size_t axis, const Interval& whole) {
        const Interval across = spot[axis];
        std::array<double, 2> values{};
        std::array<double, 2> slopes{};
        for (std::size_t end = 0; end < 2; ++end) {
            const double place = end == 0 ? across.low : across.high;
            const Site site = spot.with(axis, {place, place}).centre();
            if (game_.ySet().project(site.y) != site.y) return;
            for (Sampler* sampler : {&value_, &gradient_}) {
                sampler->place(site.t, {&site.x, 1});
                sampler->run(site.y);
            }
            values.at(end) = value_.output(0, 0);
            slopes.at(end) = gradient_.output(axis, 0);
            if (!std::isfinite(values.at(end) + slopes.at(end))) return offer({Flaw::Kind::Gap, site});
        }
        // Across so short a step, a smooth f changes by far less than these.
        const double slopeScale = std::abs(slopes[0]) + std::abs(slopes[1]) + ell_ * whole.width();
        const double leastJump = 30 * across.width() * slopeScale + 1e-12 * std::abs(values[0]);
        const double leastCorner = 300 * across.width() / whole.width() * slopeScale;
        const bool inside = across.low > whole.low && across.high < whole.high;
        if (std::abs(values[1] - values[0]) > leastJump) {
            offer({Flaw::Kind::Jump, spot.centre(), axis >= 2});
        } else if (inside && std::abs(slopes[1] - slopes[0]) > leastCorner) {
            offer({Flaw::Kind::Corner, spot.centre(), axis >= 2 && slopes[1] > slopes[0]});
        }
    }

    void offer(const Flaw& flaw) {
        if (!found || flaw.breaksConcavity) found = flaw;
    }

    const Game& game_;
    double ell_;
    EnclosureRunner values_;
    Sampler value_;
    Sampler gradient_;
};

/// Lines along one axis: at the edges of the others, and at places that no formula is likely to single out.
std::vector<Region> linesThrough(Region whole, std::size_t axis, bool many) {
    const std::vector<double> shares =
        many ? std::vector{0.0, 0.137, 0.319, 0.481, 0.653, 0.841, 1.0} : std::vector{0.0, 0.437, 1.0};
    std::vector<Region> lines = {whole};
    for (std::size_t other = 0; other < 4; ++other) {
        if (other == axis || whole[other].width() == 0) continue;
        std::vector<Region> crossed;
        for (const Region& line : lines) {
            for (const double share : shares)
                crossed.push_back(line.with(other, {whole[other].at(share), whole[other].at(share)}));
        }
        lines = std::move(crossed);
    }
    return lines;
}

}  // namespace

std::optional<Flaw> findFlaw(const Game& game, std::span<const int> rounds, double ell, const Job& job) {
    LineScanner scanner(game, ell);
    const bool many = game.xDimensions() + game.yDimensions() <= 2 || game.isStatic();
    for (const int t : rounds) {
        Region whole = wholeOf(game, t);
        if (!scanner.isRough(whole)) continue;
        for (const std::size_t axis : {2U, 3U, 0U, 1U}) {
            if (whole[axis].width() == 0 || !scanner.wants(axis)) continue;
            for (const Region& line : linesThrough(whole, axis, many)) {
                job.advance(0);
                scanner.scan(line, axis);
            }
        }
    }
    return scanner.found;
}

std::optional<Site> findBump(const Game& game, std::span<const int> rounds, const Job& job) {
    EnclosureRunner ascents(game.tape(Game::Program::Ascent), game.singleRounds());
    const auto convexityOf = [&](const Region& region) {  // at least the largest eigenvalue of the yy block
        region.enclose(ascents);
        const double h11 = ascents.output(3).high;
        const double h22 = ascents.output(5).high;
        const double h12 = std::max(-ascents.output(4).low, ascents.output(4).high);
        if (game.yDimensions() == 1 || std::isinf(h11 + h22 + h12)) return game.yDimensions() == 1 ? h11 : infinity;
        return (h11 + h22) / 2 + std::hypot((h11 - h22) / 2, h12);
    };
    using Suspect = std::pair<double, Region>;
    std::vector<Suspect> heap;
    const auto suspect = [&](const Suspect& entry) {
        if (!(entry.first >= 0)) return;
        heap.push_back(entry);
        std::ranges::push_heap(heap, {}, &Suspect::first);
    };
    for (const int t : rounds) suspect({convexityOf(wholeOf(game, t)), wholeOf(game, t)});

    // The narrower a bump, the sharper it is, so the few boxes that there is time for go to the likeliest places.
    Region whole = wholeOf(game, 1);
    for (int splits = 0; splits < 300 && !heap.empty(); ++splits) {
        job.advance(0);
        std::ranges::pop_heap(heap, {}, &Suspect::first);
        Region region = heap.back().second;
        heap.pop_back();
        const Site site = region.centre();
        const Vec2 y = game.ySet().project(site.y);
        if (convexityOf({site.t, sidesAt(site.x), sidesAt(y)}) > 0) return Site{site.t, site.x, y};

        // The cut that clears the most of one half, and among equals the longest side.
        std::array<Suspect, 2> chosen{{{-1, {}}, {-1, {}}}};
        std::pair least{infinity, 0.0};
        for (std::size_t axis = 0; axis < 4; ++axis) {
            if (!(region[axis].width() > 1e-9 * whole[axis].width())) continue;
            const auto [first, second] = region.halves(axis);
            const std::array halves = {Suspect{convexityOf(first), first}, Suspect{convexityOf(second), second}};
            const std::pair rank{std::fmin(halves[0].first, halves[1].first),
                                 -region[axis].width() / whole[axis].width()};
            if (!(rank < least)) continue;
            least = rank;
            chosen = halves;
        }
        std::ranges::for_each(chosen, suspect);
    }
    return std::nullopt;
}

}  // namespace sodalab
