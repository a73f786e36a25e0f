#include "ui/render/chart.h"

#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QPainter>
#include <utility>

namespace sodalab {
namespace {

// Qt Charts drops a label that would touch the edge of the chart, so the chart is larger than what is shown of it.
constexpr double overhang = 100;

}  // namespace

Chart::Chart() : scene_(std::make_unique<QGraphicsScene>()), chart_(new QChart) {
    scene_->setItemIndexMethod(QGraphicsScene::NoIndex);
    scene_->addItem(chart_);
    chart_->setPos(-overhang, -overhang);
    chart_->legend()->hide();
    chart_->setBackgroundVisible(false);
    chart_->setMargins({});
    chart_->layout()->setContentsMargins(0, 0, 0, 0);
    y_.padding = "&nbsp;";
    for (LabelledAxis* labelled : {&x_, &y_}) {
        auto* axis = labelled->axis = new QCategoryAxis;
        axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        axis->setTruncateLabels(false);
        axis->setStartValue(-1);
        axis->setRange(0, 1);
        chart_->addAxis(axis, labelled == &x_ ? Qt::AlignBottom : Qt::AlignLeft);
        axis->setLabelsFont(plotFont(type::label));
    }
}

Chart::~Chart() = default;

bool Chart::setTicks(LabelledAxis& labelled, const std::vector<Tick>& ticks, const Scale& scale) {
    QList<std::pair<QString, double>> wanted;
    for (const Tick& tick : ticks) {
        wanted.emplace_back(QString::fromStdString(tick.label) + labelled.padding,
                            std::clamp(scale.share(tick.value), 1e-6, 1 - 1e-6));
    }
    if (wanted == labelled.ticks) return false;
    labelled.ticks = wanted;
    for (const QString& label : labelled.axis->categoriesLabels()) labelled.axis->remove(label);
    labelled.axis->setStartValue(-1);
    for (const auto& [label, share] : wanted) labelled.axis->append(label, share);
    return true;
}

void Chart::setLook(const Theme& theme, bool withGrid) {
    for (QCategoryAxis* axis : {x_.axis, y_.axis}) {
        axis->setLinePen(QPen(blended(theme.line, theme.muted, 0.4), 1));
        axis->setGridLinePen(QPen(theme.grid, 1));
        axis->setGridLineVisible(withGrid);
        axis->setLabelsBrush(theme.muted);
    }
}

void Chart::setLines(const std::vector<Line>& lines, const QRectF& area) {
    while (series_.size() < lines.size()) {
        QLineSeries* series = series_.emplace_back(new QLineSeries);
        chart_->addSeries(series);
        series->attachAxis(x_.axis);
        series->attachAxis(y_.axis);
    }
    for (std::size_t i = 0; i < series_.size(); ++i) {
        QList<QPointF> shares;
        if (i < lines.size()) {
            for (const QPointF point : lines[i].points) {
                shares.emplace_back((point.x() - area.left()) / area.width(),
                                    (area.bottom() - point.y()) / area.height());
            }
            series_[i]->setPen(QPen(lines[i].colour, lines[i].width, Qt::SolidLine, Qt::SquareCap));
        }
        if (!shares.isEmpty() || series_[i]->count() > 0) series_[i]->replace(shares);
    }
}

void Chart::draw(QPainter& painter, const PlotLayout& layout, const Theme& theme, bool withGrid,
                 const std::vector<Line>& lines) {
    setLook(theme, withGrid);
    const bool newX = setTicks(x_, layout.xTicks, layout.xScale);
    const bool newY = setTicks(y_, layout.yTicks, layout.yScale);
    if (std::exchange(area_, layout.area) != layout.area || newX || newY) {
        chart_->resize(layout.size + QSizeF(2 * overhang, 2 * overhang));
        chart_->setPlotArea(layout.area.translated(overhang, overhang));
        chart_->layout()->invalidate();
        chart_->layout()->activate();
    }
    setLines(lines, layout.area);
    const QRectF whole({0, 0}, layout.size);
    scene_->render(&painter, whole, whole);
}

}  // namespace sodalab
