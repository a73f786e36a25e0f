#pragma once

#include <QPixmap>
#include <QWidget>
#include "ui/figures/figure.h"
#include "ui/render/chart.h"
#include "ui/render/legend.h"

namespace sodalab {

/// One figure on screen. Its still layer is cached, so a frame of playback costs a copy and a few markers.
class PlotWidget : public QWidget {
    Q_OBJECT

public:
    explicit PlotWidget(QWidget* parent);

    /// With `holdsAxis`, the y axis stays where it is if the new curves are readable there.
    void setFigure(Figure figure, bool holdsAxis);
    /// The next figure's own limits are shown, not those of the last zoom.
    void forgetLimits();
    void setMoment(Moment moment);
    void setScale(double scale);
    void setOverlays(bool showsStep, bool hidesFuture);

    /// By the keyboard, in steps to the right and up. A surface turns instead.
    void nudge(QPoint way);
    void zoomBy(double factor);
    /// By the keyboard, in a sweep: points at the next spot that way.
    void pointAtSpot(QPoint way);
    /// As a click where it points. False if that is on no spot.
    bool chooseSpot();
    void setLegendRoom(LegendRoom room);

    const Figure& figure() const { return figure_; }
    int legendRowsNeeded(bool namesRuns) const { return legendOf(figure_, QSizeF(size()) / scale_, namesRuns).rows; }
    const PlotLayout& plotLayout();
    /// Where a point of the figure is in the widget.
    QPointF positionOf(const Vec2& point) { return plotLayout().place(point) * scale_; }

signals:
    /// The user has zoomed or panned.
    void limitsChosen(sodalab::Interval x, sodalab::Interval y);
    /// `afterClick`: the double click's first half has set the start.
    void resetAsked(bool afterClick);
    void turned(sodalab::Camera camera);
    void startChosen(sodalab::Vec2 point);
    void spotChosen(sodalab::Spot spot);
    void gestureEnded();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { invalidate(); }
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    enum class Drag : std::uint8_t { None, Pan, Start, Turn, Click };

    void invalidate();
    /// Shows what now lies between these shares of each axis.
    void moveView(Interval xShares, Interval yShares);
    void turnBy(QPointF degrees);
    void chooseStart(QPointF position);

    Figure figure_;
    Moment moment_;
    double scale_ = 1;
    LegendRoom legendRoom_;
    Chart chart_;
    std::optional<PlotLayout> layout_;
    QPixmap still_;
    const Theme* stillTheme_ = nullptr;
    Drag drag_ = Drag::None;
    bool lastPressSetStart_ = false;
    std::optional<QPointF> mouse_;  // in the plot's units
    /// A zoom shows at once, and figures that were under way when it was made must not take it back.
    std::optional<std::pair<Interval, Interval>> chosenLimits_;
    std::optional<Camera> chosenCamera_;
};

}  // namespace sodalab
