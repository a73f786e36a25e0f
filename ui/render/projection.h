#pragma once

#include <QRectF>
#include "ui/figures/axes.h"

namespace sodalab {

/// A figure's field as a surface inside a box, seen from the figure's camera without perspective.
class Projection {
public:
    /// Shares of the box's sides: along x, along y, and up.
    using Place = std::array<double, 3>;

    /// The figure has a camera and a field.
    Projection(const Figure& figure, const QRectF& area);

    QPointF onScreen(const Place& place) const;
    /// Larger is nearer to the eye.
    double nearness(const Place& place) const;
    /// The horizontal direction towards the eye.
    Vec2 towardsEye() const { return {sinAzimuth_, -cosAzimuth_}; }

    /// A point of the plane, lifted onto the surface. It has no height outside the box, or where the surface leaves it.
    Place lifted(const Vec2& point) const;
    bool isHidden(const Place& place) const;
    /// The point of the plane whose place on the surface is seen here; undefined beside the surface.
    Vec2 pick(QPointF position) const;

    static constexpr double boxHeight = 0.62;  // its floor is a unit square

private:
    double heightAt(double along, double across) const;
    Place stepTowardsEye(const Place& place, double distance) const;

    std::shared_ptr<const Field> field_;
    Scale x_;
    Scale y_;
    Scale z_;
    double sinAzimuth_, cosAzimuth_, sinElevation_, cosElevation_;
    QPointF centre_;
    QSizeF unit_;
};

}  // namespace sodalab
