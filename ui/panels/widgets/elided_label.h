#pragma once

#include <QLabel>

namespace sodalab {

/// Plain text that takes a second line if it must and may, ends in … where there is still no room, and then shows whole
/// in a tooltip.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const char* role = "");

    QSize minimumSizeHint() const override { return {24, QLabel::minimumSizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;
};

}  // namespace sodalab
