#include "ui/figures/arena.h"

#include <fmt/core.h>
#include <numbers>
#include <numeric>

#include "core/solver/dense.h"
#include "core/support/text.h"
#include "ui/figures/markup.h"

namespace sodalab {
namespace {

constexpr double triangleHeight = std::numbers::sqrt3 / 2;

/// Up to about a thousand, evenly spread, and none that has run away.
std::vector<Coordinates> sampleOf(const Points& path, const Set& set) {
    std::vector<Coordinates> points;
    for (std::size_t row = 0; row < path.size(); row += 1 + path.size() / 1000) {
        Coordinates point = asCoordinates(path.whole(row));
        if (row == 0 || (point - asCoordinates(set.wholeCentre())).norm() < 3 * set.diameter())
            points.push_back(std::move(point));
    }
    return points;
}

std::vector<Vec2> circle(Vec2 centre, double radius) {
    std::vector<Vec2> outline;
    for (int i = 0; i <= 128; ++i) {
        const double angle = i * std::numbers::pi / 64;
        outline.push_back({centre[0] + radius * std::cos(angle), centre[1] + radius * std::sin(angle)});
    }
    return outline;
}

}  // namespace

std::string coordinateTitle(char player, const PlayerSpec& spec, int k) {
    if (k < std::ssize(spec.labels) && !spec.labels[k].empty())
        return escapedHtml(abridged(replaced(spec.labels[k], "\n", " "), 18));
    return spec.dimensions() == 1 ? fmt::format("<i>{}</i>", player)
                                  : fmt::format("<i>{}</i><sub>{}</sub>", player, k + 1);
}

std::vector<Vec2> rectangle(Interval x, Interval y) {
    return {{x.low, y.low}, {x.high, y.low}, {x.high, y.high}, {x.low, y.high}};
}

Arena::Arena(char player, const PlayerSpec& spec, std::span<const double> chosen, std::span<const Points* const> paths)
    : set(spec.set()) {
    const int size = set.dimensions();
    const bool onSimplex = set.shape() == Set::Shape::Simplex;
    ways_[0] = ways_[1] = readers_[0] = readers_[1] = std::vector<double>(size);
    if (set.freeDimensions() > 2)
        kind = chosen.empty() || std::ranges::max(chosen) > size ? Kind::Directions : Kind::Chosen;
    if (onSimplex && size <= 3) kind = size == 2 ? Kind::Probability : Kind::Triangle;
    if (kind == Kind::Triangle) layTriangle(player, spec);
    if (kind == Kind::Directions) layDirections(player, paths);
    if (!box.empty()) return;

    const Box extent = spec.extent();
    Box sides;
    Vec2 centre{};
    for (int i = 0; i < plotDimensionsOf(set); ++i) {
        const int k = kind == Kind::Chosen ? static_cast<int>(chosen[i]) - 1 : i;
        readers_[i][k] = 1;
        axes[i] = {size == 1 ? std::string(1, player) : fmt::format("{}{}", player, k + 1),
                   coordinateTitle(player, spec, k)};
        box.push_back(set.confines() && extent[k] == set.bounds()[k] ? Interval{extent[k].at(-0.06), extent[k].at(1.06)}
                                                                     : extent[k]);
        sides.push_back(set.bounds()[k]);
        centre[i] = set.wholeCentre()[k];
    }
    ways_ = readers_;
    for (int k = 0; k < size && onSimplex; ++k) {  // what one probability gains, the others lose alike
        if (readers_[0][k] + readers_[1][k] == 0) ways_[0][k] = ways_[1][k] = -1.0 / (size - plotDimensionsOf(set));
    }
    if (kind == Kind::Probability) {
        std::ranges::fill(ways_[1], 0);
        if (!spec.labels.empty()) axes[0].title = fmt::format("<i>{}</i>: {}", player, axes[0].title);
    }
    if (sides.size() < 2 || !set.confines()) return;
    edge_ = set.shape() == Set::Shape::Ball ? circle(centre, set.radius()) : rectangle(sides[0], sides[1]);
    if (onSimplex) edge_ = {{0, 0}, {1, 0}, {0, 1}};
}

void Arena::layTriangle(char player, const PlayerSpec& spec) {
    edge_ = {{0, triangleHeight}, {-0.5, 0}, {0.5, 0}};
    for (int k = 0; k < 3; ++k) {
        corners_.push_back({edge_[k], coordinateTitle(player, spec, k)});
        readers_[0][k] = edge_[k][0];
        readers_[1][k] = edge_[k][1];
    }
    ways_ = {std::vector<double>{0, -1, 1}, {1 / triangleHeight, -0.5 / triangleHeight, -0.5 / triangleHeight}};
    box = {{-0.54, 0.54}, {-0.04, triangleHeight + 0.04}};
    axes = {Axis{fmt::format("{}_across", player), corners_[1].label + " to " + corners_[2].label},
            Axis{fmt::format("{}_up", player), "to " + corners_[0].label}};
}

void Arena::layDirections(char player, std::span<const Points* const> paths) {
    const std::vector<Coordinates> points = sampleOf(*paths.front(), set);
    Matrix deviations(points.size(), set.dimensions());
    for (int row = 0; row < deviations.rows(); ++row) deviations.row(row) = points[row];
    const Coordinates mean = deviations.colwise().mean();
    deviations.rowwise() -= mean.transpose();
    Matrix spread = gramOf(deviations / set.diameter());
    const double total = spread.trace();
    if (set.shape() == Set::Shape::Simplex)
        spread.array() -= 1;  // even a path that stands still gets directions within it
    const Matrix directions = leadingEigenvectors(spread);
    for (int i = 0; i < 2; ++i) {
        // A sign that a small edit leaves alone: the path starts on the left and below.
        const Coordinates way = directions.col(i) * (deviations.row(0).dot(directions.col(i)) > 0 ? -1 : 1);
        ways_[i] = readers_[i] = {way.begin(), way.end()};
        offset_[i] = way.dot(mean);
        const double share = way.dot(spread.lazyProduct(way)) / total;
        axes[i] = {fmt::format("{}_direction_{}", player, i + 1),
                   fmt::format("main direction {}{}", i + 1,
                               total > 1e-20 ? fmt::format(" ({:.0f}%)", 100 * std::max(share, 0.0)) : "")};
    }
    box.assign(2, {infinity, -infinity});
    for (const Points* path : paths) {
        for (const Coordinates& point : sampleOf(*path, set)) {
            const Vec2 place = locate(entriesOf(point));
            for (int i = 0; i < 2; ++i) box[i] = {std::min(box[i].low, place[i]), std::max(box[i].high, place[i])};
        }
    }
    const double width = std::max(box[0].width(), box[1].width());
    for (Interval& side : box) {
        const double reach =
            width > 1e-9 * set.diameter() ? 0.6 * std::max(side.width(), 0.3 * width) : 0.1 * set.diameter();
        side = {side.centre() - reach, side.centre() + reach};
    }
}

Vec2 Arena::locate(std::span<const double> point) const {
    if (kind == Kind::Own) return firstTwo(point);
    const auto along = [&](int i) {
        return std::inner_product(readers_[i].begin(), readers_[i].end(), point.begin(), -offset_[i]);
    };
    return {along(0), along(1)};
}

Slice Arena::through(std::span<const double> anchor) const {
    if (!isSlice()) anchor = set.wholeCentre();
    const Vec2 place = locate(anchor);
    Slice slice{{anchor.begin(), anchor.end()}, ways_};
    for (std::size_t k = 0; k < anchor.size(); ++k) slice.origin[k] -= place[0] * ways_[0][k] + place[1] * ways_[1][k];
    return slice;
}

std::vector<double> Arena::pointAt(const Vec2& place, std::span<const double> anchor) const {
    std::vector<double> point = through(anchor).origin;
    for (std::size_t k = 0; k < point.size(); ++k) point[k] += place[0] * ways_[0][k] + place[1] * ways_[1][k];
    set.projectInPlace(point);
    return point;
}

bool Arena::shows(const Vec2& place) const {
    return kind != Kind::Triangle || (place[1] >= 0 && std::abs(place[0]) <= 0.5 * (1 - place[1] / triangleHeight));
}

void Arena::frame(Figure& figure, const Box& limits) const {
    figure.x = axes[0];
    figure.y = axes[1];
    figure.x.limits = limits[0];
    figure.y.limits = limits[1];
    figure.boundary = edge_;
    figure.corners = corners_;
}

}  // namespace sodalab
