#pragma once

#include <QImage>
#include "core/run/run.h"
#include "ui/figures/page_layout.h"
#include "ui/render/picture_format.h"
#include "ui/render/plot_layout.h"

class QPainter;

namespace sodalab {

/// Views laid out for export. cells[i] is the place of views[i].
struct Page {
    std::vector<PageCell> cells;
    std::vector<ViewFigures> views;
    Moment moment;
    std::string heading;  // plain text; the page has no heading line if this and the caption are empty
    std::string caption;
    /// What a sweep's picture holds. Settling ℓ, μ and the auto steps, as for a run, would change its points.
    std::shared_ptr<const Scenario> sweep{};
};

/// A page with the run's title, settings and data credit, and no figures yet. With no views, it is the dashboard.
Page pageFor(const Run& run, const std::vector<std::string>& views, QSize size, Moment moment);

/// A page with the figure of the scenario's sweep alone.
Page sweepPage(const Scenario& scenario, ViewFigures view);

/// Draws pages in the two layers of their plots, so that an animation can keep the still one. For the GUI thread.
class PagePainter {
public:
    explicit PagePainter(const PictureFormat& format);

    /// The painter's unit is the format's pixel. Throws InputError if the views do not fit at this size of type.
    void paintStill(QPainter& painter, const Page& page);
    /// Of the page that was last painted.
    void paintMoving(QPainter& painter, const Page& page) const;

    QImage stillImage(const Page& page);
    QImage withMoving(QImage still, const Page& page) const;

private:
    struct Plot {
        QPointF corner;
        PlotLayout layout;
    };

    void layOut(const Page& page, const QRectF& body);
    void prepare(QPainter& painter) const;

    PictureFormat format_;
    double scale_;
    std::vector<Plot> plots_;
};

QImage drawPage(const Page& page, const PictureFormat& format);

}  // namespace sodalab
