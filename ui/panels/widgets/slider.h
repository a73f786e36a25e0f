#pragma once

#include <QSlider>

#include "ui/figures/figure.h"

namespace sodalab {

/// A slider that jumps to the mouse, and leaves the wheel to the page unless it has the focus.
class Slider : public QSlider {
    Q_OBJECT

public:
    explicit Slider(Ink ink);

    void setInk(Ink ink);
    void setScale(double scale);
    /// Where the handle's middle is at this value.
    QPointF handleAt(int position) const;
    QSize sizeHint() const override { return {100, 22}; }
    QSize minimumSizeHint() const override { return {50, 22}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* /*event*/) override { setSliderDown(false); }
    void wheelEvent(QWheelEvent* event) override;

private:
    double inset() const { return 9 * scale_; }

    Ink ink_;
    double scale_ = 1;
    int wheelLeftOver_ = 0;  // in eighths of a degree, less than one notch
};

}  // namespace sodalab
