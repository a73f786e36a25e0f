#include "ui/panels/plots/plot_widget.h"

#include <QMouseEvent>
#include <QPainter>

#include <QWheelEvent>
#include "core/run/setup.h"
#include "core/support/numbers.h"
#include "ui/panels/widgets/look.h"
#include "ui/render/plot.h"
#include "ui/render/readout.h"
#include "ui/render/spots.h"

namespace sodalab {
namespace {

/// With no more digits than a pixel can tell apart, so that saved files stay readable.
double tidy(double value, double span) {
    const double digits = std::log10(std::abs(value) / span) + 4;
    return digits < 1 ? 0 : roundedTo(value, static_cast<int>(std::min(digits, 16.0)));
}

std::optional<Interval> limitsBetween(const Scale& scale, Interval shares, bool log) {
    const Interval exact{scale.value(shares.low), scale.value(shares.high)};
    const double size = std::max(std::abs(exact.low), std::abs(exact.high));
    if (!(exact.width() > 1e-9 * size) || size > 1e99 || (log ? exact.low : size) < 1e-99) return std::nullopt;
    return Interval{tidy(exact.low, std::min(exact.width(), log ? exact.low : infinity) / 10),
                    tidy(exact.high, exact.width() / 10)};
}

}  // namespace

PlotWidget::PlotWidget(QWidget* parent) : QWidget(parent) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
}

void PlotWidget::setFigure(Figure figure, bool holdsAxis) {
    if (holdsAxis) holdAxis(figure, figure_);
    if (figure.x.log != figure_.x.log || figure.y.log != figure_.y.log) chosenLimits_.reset();  // they may lie below 0
    figure.showsStep = figure_.showsStep;
    figure.hidesFuture = figure_.hidesFuture;
    figure_ = std::move(figure);
    if (chosenCamera_) figure_.camera = chosenCamera_;
    if (chosenLimits_) std::tie(figure_.x.limits, figure_.y.limits) = *chosenLimits_;
    invalidate();
}

void PlotWidget::forgetLimits() {
    chosenLimits_.reset();
    chosenCamera_.reset();
}

void PlotWidget::setOverlays(bool showsStep, bool hidesFuture) {
    if (std::exchange(figure_.showsStep, showsStep) != showsStep) update();
    if (std::exchange(figure_.hidesFuture, hidesFuture) != hidesFuture) invalidate();
}

void PlotWidget::nudge(QPoint way) {
    if (figure_.camera) return turnBy(10 * way);
    const QPointF shift = 0.1 * QPointF(way);
    moveView({shift.x(), 1 + shift.x()}, {shift.y(), 1 + shift.y()});
}

void PlotWidget::zoomBy(double factor) {
    const Interval shares{(1 - factor) / 2, (1 + factor) / 2};
    moveView(shares, shares);
}

void PlotWidget::pointAtSpot(QPoint way) {
    const bool pointing = mouse_ && spotAt(figure_, plotLayout(), *mouse_);
    const auto next =
        nextSpot(figure_, plotLayout(), pointing ? *mouse_ : plotLayout().area.center(), pointing ? way : QPoint());
    if (next) mouse_ = next;
    update();
}

bool PlotWidget::chooseSpot() {
    const std::optional<PlacedSpot> found = mouse_ ? spotAt(figure_, plotLayout(), *mouse_) : std::nullopt;
    if (found) emit spotChosen(found->spot);
    return found.has_value();
}

void PlotWidget::turnBy(QPointF degrees) {
    const Camera from = figure_.camera.value_or(Camera());
    const auto tenths = [](double angle) { return std::round(10 * angle) / 10; };
    const Camera camera{tenths(std::remainder(from.azimuth + degrees.x(), 360)),
                        tenths(std::clamp(from.elevation + degrees.y(), 0.0, 90.0))};
    figure_.camera = chosenCamera_ = camera;
    invalidate();
    emit turned(camera);
}

void PlotWidget::setMoment(Moment moment) {
    const Moment before = std::exchange(moment_, moment);
    const bool nextIteration = std::floor(before.halfStep / 2) != std::floor(moment.halfStep / 2);
    if (before.round != moment.round || (!figure_.tracks.empty() && before != moment) ||
        (figure_.clock == Figure::Clock::Iterations && nextIteration)) {
        update();
    }
}

void PlotWidget::setScale(double scale) {
    if (std::exchange(scale_, scale) != scale) invalidate();
}

void PlotWidget::setLegendRoom(LegendRoom room) {
    if (std::exchange(legendRoom_, room) != room) invalidate();
}

void PlotWidget::invalidate() {
    layout_.reset();
    stillTheme_ = nullptr;
    update();
}

const PlotLayout& PlotWidget::plotLayout() {
    if (!layout_) layout_ = PlotLayout(figure_, QSizeF(size()) / scale_, legendRoom_);
    return *layout_;
}

void PlotWidget::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = currentTheme();
    const auto prepare = [this](QPainter& painter) {
        painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
        painter.scale(scale_, scale_);
    };
    if (stillTheme_ != &theme || still_.devicePixelRatio() != devicePixelRatio()) {
        const QSize pixels = size() * devicePixelRatio() + QSize(1, 1);
        if (still_.size() != pixels) still_ = QPixmap(pixels);
        still_.setDevicePixelRatio(devicePixelRatio());
        still_.fill(theme.paper);
        stillTheme_ = &theme;
        QPainter painter(&still_);
        prepare(painter);
        drawStill(painter, chart_, figure_, plotLayout(), theme);
    }
    QPainter painter(this);
    painter.drawPixmap(0, 0, still_);
    prepare(painter);
    drawMoving(painter, figure_, plotLayout(), theme, moment_);
    if (mouse_ && drag_ == Drag::None && plotLayout().area.contains(*mouse_))
        drawReadout(painter, figure_, plotLayout(), theme, *mouse_);
}

void PlotWidget::moveView(Interval xShares, Interval yShares) {
    const auto x = limitsBetween(plotLayout().xScale, xShares, figure_.x.log);
    const auto y = limitsBetween(plotLayout().yScale, yShares, figure_.y.log);
    if (!x || !y) return;
    chosenLimits_ = {*x, *y};
    figure_.x.limits = x;
    figure_.y.limits = y;
    figure_.y.fitted = false;
    invalidate();
    emit limitsChosen(*x, *y);
}

void PlotWidget::chooseStart(QPointF position) {
    const PlotLayout& layout = plotLayout();
    const Vec2 point = layout.valueAt(within(layout.area, position));
    const auto span = [](const Scale& scale) { return scale.value(1) - scale.value(0); };
    emit startChosen({tidy(point[0], span(layout.xScale)), tidy(point[1], span(layout.yScale))});
}

void PlotWidget::mousePressEvent(QMouseEvent* event) {
    const QPointF position = event->position() / scale_;
    lastPressSetStart_ = false;
    if (event->button() == Qt::RightButton || !plotLayout().area.contains(position)) return event->ignore();
    mouse_ = position;
    lastPressSetStart_ = figure_.start != Figure::Start::None && event->button() == Qt::LeftButton &&
                         event->modifiers() == Qt::NoModifier;
    drag_ = lastPressSetStart_ ? Drag::Start : Drag::Pan;
    if (figure_.camera && event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier) drag_ = Drag::Turn;
    if (figure_.describe && event->button() == Qt::LeftButton) drag_ = Drag::Click;
    emit gestureEnded();
    if (drag_ == Drag::Start) chooseStart(position);
}

void PlotWidget::mouseMoveEvent(QMouseEvent* event) {
    const QPointF position = event->position() / scale_;
    const QPointF shift = mouse_.value_or(position) - position;
    if (drag_ == Drag::Click && shift.manhattanLength() < 5) return;
    if (drag_ == Drag::Click) drag_ = Drag::Pan;
    const QRectF area = plotLayout().area;
    mouse_ = position;
    if (drag_ == Drag::Start) chooseStart(position);
    if (drag_ == Drag::Turn && !shift.isNull()) turnBy({0.6 * shift.x(), -0.6 * shift.y()});
    if (drag_ == Drag::Pan && !shift.isNull()) {
        const double across = shift.x() / area.width();
        const double up = -shift.y() / area.height();
        moveView({across, 1 + across}, {up, 1 + up});
    }
    const bool aims = figure_.start != Figure::Start::None && area.contains(position);
    const Qt::CursorShape resting = aims ? Qt::CrossCursor : (figure_.camera ? Qt::OpenHandCursor : Qt::ArrowCursor);
    if (drag_ == Drag::None && figure_.describe && spotAt(figure_, plotLayout(), position)) {
        setCursor(Qt::PointingHandCursor);
        return update();
    }
    setCursor(drag_ == Drag::Pan || drag_ == Drag::Turn ? Qt::ClosedHandCursor : resting);
    update();
}

void PlotWidget::mouseReleaseEvent(QMouseEvent* /*event*/) {
    const bool clicked = std::exchange(drag_, Drag::None) == Drag::Click;
    unsetCursor();
    update();
    if (clicked) chooseSpot();
}

void PlotWidget::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    emit resetAsked(std::exchange(lastPressSetStart_, false));
}

void PlotWidget::wheelEvent(QWheelEvent* event) {
    const QPointF position = event->position() / scale_;
    const QRectF area = plotLayout().area;
    if (!area.contains(position) || event->angleDelta().y() == 0) return event->ignore();
    const double factor = std::pow(0.82, std::clamp(event->angleDelta().y() / 120.0, -10.0, 10.0));
    if (figure_.camera) return zoomBy(factor);
    const auto around = [](double share, double by) { return Interval{share * (1 - by), share + (1 - share) * by}; };
    const bool xOnly = event->modifiers().testFlag(Qt::ControlModifier);
    moveView(around((position.x() - area.left()) / area.width(), factor),
             around((area.bottom() - position.y()) / area.height(), xOnly ? 1 : factor));
}

void PlotWidget::leaveEvent(QEvent* /*event*/) {
    if (drag_ == Drag::None) mouse_.reset();
    update();
}

}  // namespace sodalab
