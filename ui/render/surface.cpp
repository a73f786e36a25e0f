#include "ui/render/surface.h"
#include <QPainter>
#include "ui/render/rich_text.h"

namespace sodalab {
namespace {

using Place = Projection::Place;

class BoxPainter {
public:
    BoxPainter(QPainter& painter, const Figure& figure, const Projection& projection, const Theme& theme,
               const PlotLayout& layout)
        : painter_(painter),
          projection_(projection),
          theme_(theme),
          axes_{&figure.x, &figure.y, &figure.z},
          whole_({0, 0}, layout.size),
          taken_{layout.colourBar.adjusted(-2, 0, 50, 0)} {
        const Vec2 eye = projection.towardsEye();
        near_ = {eye[0] > 0 ? 1.0 : 0.0, eye[1] > 0 ? 1.0 : 0.0, 1};
        // Each axis is labelled along a near edge of the floor, and the height at the leftmost corner.
        edges_ = {Place{0, near_[1], 0}, Place{near_[0], 0, 0}, Place{}};
        for (const Place& corner : {Place{0, 1, 0}, Place{1, 0, 0}, Place{1, 1, 0}}) {
            if (projection.onScreen(corner).x() < projection.onScreen(edges_[2]).x()) edges_[2] = corner;
        }
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const QLineF edge(at(edges_[axis], axis, 0), at(edges_[axis], axis, 1));
            const double length = edge.length();
            // Seen end-on from low down, a floor axis would read as more of the height's.
            const bool endOn = axis < 2 && std::abs(edge.dx()) < 12 && length < 80;
            if (length > 30 && !endOn)
                ticks_[axis] = ticksOf(
                    *axes_[axis],
                    static_cast<int>(std::min(length / (axis == 2 ? 24 : (axes_[axis]->dates ? 60 : 38)), 6.0)));
        }
    }

    /// The floor and the two far walls.
    void drawWalls() {
        for (std::size_t wall = 0; wall < 3; ++wall) {
            Place corner{};
            corner[wall] = 1 - near_[wall];
            for (const std::size_t axis : {(wall + 1) % 3, (wall + 2) % 3}) {
                const auto rule = [&](double share, const QColor& colour) {
                    corner[axis] = share;
                    painter_.setPen(QPen(colour, 1));
                    painter_.drawLine(at(corner, 3 - wall - axis, 0), at(corner, 3 - wall - axis, 1));
                };
                for (const Tick& tick : ticks_[axis]) rule(Scale(*axes_[axis]).share(tick.value), theme_.grid);
                rule(0, theme_.line);
                rule(1, theme_.line);
            }
        }
    }

    void drawLabels() {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            QPointF outwards(-1, 0);
            if (axis < 2) {
                const QPointF way =
                    at(edges_[axis], 1 - axis, near_[1 - axis]) - at(edges_[axis], 1 - axis, 1 - near_[1 - axis]);
                const double length = std::hypot(way.x(), way.y());
                outwards = length > 1 ? way / length : QPointF(0, 1);
            }
            double reach = 0;
            for (const Tick& tick : ticks_[axis]) {
                reach = std::max(reach, write(tick.label, at(edges_[axis], axis, Scale(*axes_[axis]).share(tick.value)),
                                              outwards, 4));
            }
            if (!ticks_[axis].empty())
                write(axes_[axis]->shownTitle(), at(edges_[axis], axis, 0.5), outwards, reach + 7);
        }
    }

private:
    QPointF at(Place place, std::size_t axis, double share) const {
        place[axis] = share;
        return projection_.onScreen(place);
    }

    /// Leaves out a label that would touch another or the edge. Returns how far out it reaches.
    double write(const std::string& html, QPointF from, QPointF outwards, double gap) {
        const RichText text(html, type::label);
        const QSizeF half(text.width() / 2, 6);
        const double depth = std::abs(outwards.x()) * half.width() + std::abs(outwards.y()) * half.height();
        const QPointF middle = from + (gap + depth) * outwards;
        const QRectF box(middle - QPointF(half.width() + 1, half.height()), 2 * half + QSizeF(2, 0));
        if (!whole_.contains(box) ||
            std::ranges::any_of(taken_, [&](const QRectF& other) { return other.intersects(box); }))
            return 0;
        taken_.push_back(box);
        text.draw(painter_, middle, theme_.muted, 0.5);
        return gap + 2 * depth;
    }

    QPainter& painter_;
    const Projection& projection_;
    const Theme& theme_;
    std::array<const Axis*, 3> axes_;
    QRectF whole_;
    Place near_{};
    std::array<Place, 3> edges_{};
    std::array<std::vector<Tick>, 3> ticks_;
    std::vector<QRectF> taken_;
};

}  // namespace

void drawSurface(QPainter& painter, const Figure& figure, const PlotLayout& layout, const Theme& theme,
                 double density) {
    const Projection& projection = *layout.projection;
    BoxPainter box(painter, figure, projection, theme, layout);
    box.drawWalls();
    painter.drawImage(layout.area, surfaceImage(figure, projection, layout.area, theme, density));
    box.drawLabels();
}

}  // namespace sodalab
