#pragma once

#include <QWidget>

#include "ui/render/typeset.h"

namespace sodalab {

/// Shows how the formula was read.
class FormulaDisplay : public QWidget {
    Q_OBJECT

public:
    enum class Parts : std::uint8_t { Hidden, Shown };

    explicit FormulaDisplay(Parts parts = Parts::Hidden) : parts_(parts) {}

    void display(const GameText& game);
    /// For a room, where it stands at the left. Returns its height at this width.
    int fitTo(int width, double scale);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void typeset();
    double shrink() const { return std::min(scale_, width() / std::max(1.0, box_.width)); }

    Parts parts_;
    double scale_ = 1;
    GameText game_;
    MathBox box_;
};

}  // namespace sodalab
