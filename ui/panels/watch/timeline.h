#pragma once

#include <QPixmap>
#include <QWidget>

#include <QPainter>
#include "ui/render/theme.h"
#include "ui/session/session.h"

namespace sodalab {

/// Iterations in each round as bars, with capped and diverged rounds marked and the window shaded. Drag it to seek.
class Timeline : public QWidget {
    Q_OBJECT

public:
    explicit Timeline(Session& session);

    void setScale(double scale);

    /// Round t takes the stretch from t − 1 to t.
    double positionOf(double round) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { stillTheme_ = nullptr; }
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    QRectF barArea() const { return QRectF(rect()).adjusted(4, 18 * scale_, -18 * scale_, -16 * scale_); }
    /// With few rounds, there is room for the playhead to move through each one.
    bool showsIterations() const { return positionOf(1) - positionOf(0) > 70; }
    /// In rounds from the start, with the share of the round that is under way.
    double roundsAt(double x) const;
    void drawBars(QPainter& painter, const Run& run, const Theme& theme);
    void drawAxis(QPainter& painter, const Theme& theme) const;

    Session& session_;
    QPixmap still_;
    std::string caption_;  // names what drawBars drew
    const Theme* stillTheme_ = nullptr;
    bool wasPlaying_ = false;
    double scale_ = 1;
};

}  // namespace sodalab
