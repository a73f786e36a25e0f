#include "ui/render/projection.h"
#include <numbers>
#include <utility>

namespace sodalab {
namespace {

constexpr double degree = std::numbers::pi / 180;

bool isInBox(const Projection::Place& place) {
    return std::ranges::all_of(place, [](double share) { return share >= -1e-9 && share <= 1 + 1e-9; });
}

}  // namespace

Projection::Projection(const Figure& figure, const QRectF& area)
    : field_(figure.field), x_(figure.x), y_(figure.y), z_(figure.z), centre_(area.center()) {
    const Camera camera = figure.camera.value_or(Camera());
    sinAzimuth_ = std::sin(camera.azimuth * degree);
    cosAzimuth_ = std::cos(camera.azimuth * degree);
    sinElevation_ = std::sin(camera.elevation * degree);
    cosElevation_ = std::cos(camera.elevation * degree);
    // Most of the floor's diagonal is always allowed for, so that the box hardly changes its size as it turns.
    const double across = std::max(1.2, std::abs(sinAzimuth_) + std::abs(cosAzimuth_));
    const double wide = area.width() / across;
    const double high = area.height() / (across * sinElevation_ + boxHeight * cosElevation_);
    unit_ = {std::min(wide, 1.6 * high), std::min(high, 1.5 * wide)};
}

QPointF Projection::onScreen(const Place& place) const {
    const double u = place[0] - 0.5;
    const double v = place[1] - 0.5;
    const double up =
        (place[2] - 0.5) * boxHeight * cosElevation_ - (u * sinAzimuth_ - v * cosAzimuth_) * sinElevation_;
    return centre_ + QPointF((u * cosAzimuth_ + v * sinAzimuth_) * unit_.width(), -up * unit_.height());
}

double Projection::nearness(const Place& place) const {
    return (place[0] * sinAzimuth_ - place[1] * cosAzimuth_) * cosElevation_ + place[2] * boxHeight * sinElevation_;
}

double Projection::heightAt(double along, double across) const {
    const Vec2 point = {std::clamp(x_.value(along), field_->xs.front(), field_->xs.back()),
                        std::clamp(y_.value(across), field_->ys.front(), field_->ys.back())};
    const double share = z_.share(field_->at(point));
    return share > 1 ? undefined : std::max(share, 0.0);
}

Projection::Place Projection::lifted(const Vec2& point) const {
    Place place = {x_.share(point[0]), y_.share(point[1]), 0};
    place[2] = isInBox(place) ? heightAt(place[0], place[1]) : undefined;
    return place;
}

Projection::Place Projection::stepTowardsEye(const Place& place, double distance) const {
    return {place[0] + distance * sinAzimuth_ * cosElevation_, place[1] - distance * cosAzimuth_ * cosElevation_,
            place[2] + distance * sinElevation_ / boxHeight};
}

bool Projection::isHidden(const Place& place) const {
    // The surface is a sheet, so it hides a place if the line of sight passes from one of its sides to the other.
    constexpr double stride = 0.025;
    double side = 0;
    for (int step = 1; isInBox(stepTowardsEye(place, step * stride)); ++step) {
        const Place at = stepTowardsEye(place, step * stride);
        const double gap = at[2] - heightAt(at[0], at[1]);
        if (std::isnan(gap)) side = 0;
        if (!(std::abs(gap) > 0.01)) continue;
        if (gap * side < 0) return true;
        side = gap;
    }
    return false;
}

Vec2 Projection::pick(QPointF position) const {
    constexpr int steps = 800;
    const double right = (position.x() - centre_.x()) / unit_.width();
    const double up = (centre_.y() - position.y()) / unit_.height();
    const double near = -up * sinElevation_;
    const Place middle = {0.5 + right * cosAzimuth_ + near * sinAzimuth_,
                          0.5 + right * sinAzimuth_ - near * cosAzimuth_, 0.5 + up * cosElevation_ / boxHeight};
    double before = undefined;
    for (int step = steps; step >= -steps; --step) {
        const Place at = stepTowardsEye(middle, static_cast<double>(step) / steps);
        const double gap = isInBox({at[0], at[1], 0}) ? at[2] - heightAt(at[0], at[1]) : undefined;
        if (gap * std::exchange(before, gap) <= 0) return {x_.value(at[0]), y_.value(at[1])};
    }
    return {undefined, undefined};
}

}  // namespace sodalab
