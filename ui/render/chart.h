#pragma once

#include <QList>
#include <memory>

#include "ui/render/strokes.h"

class QCategoryAxis;
class QChart;
class QGraphicsScene;
class QLineSeries;

namespace sodalab {

/// The axes, the grid and the solid curves of a plot, drawn by Qt Charts. No other file sees that module.
/// It is handed positions in the plot area, never values: its log axis crashes on an infinity and hides a whole series
/// for one zero.
class Chart {
public:
    struct Line {
        QPolygonF points;
        QColor colour;
        double width;
    };

    Chart();
    Chart(const Chart&) = delete;
    Chart& operator=(const Chart&) = delete;
    ~Chart();

    void draw(QPainter& painter, const PlotLayout& layout, const Theme& theme, bool withGrid,
              const std::vector<Line>& lines);

private:
    struct LabelledAxis {
        QCategoryAxis* axis = nullptr;
        QString padding;  // between a label and its tick
        QList<std::pair<QString, double>> ticks;
    };

    /// Whether they changed.
    static bool setTicks(LabelledAxis& labelled, const std::vector<Tick>& ticks, const Scale& scale);
    void setLook(const Theme& theme, bool withGrid);
    void setLines(const std::vector<Line>& lines, const QRectF& area);

    std::unique_ptr<QGraphicsScene> scene_;
    QChart* chart_;
    QRectF area_;
    LabelledAxis x_;
    LabelledAxis y_;
    std::vector<QLineSeries*> series_;
};

}  // namespace sodalab
