#pragma once

#include <QWidget>

#include "ui/render/typeset.h"

namespace sodalab {

/// Shows how the formula was read.
class FormulaDisplay : public QWidget {
    Q_OBJECT

public:
    void display(const Syntax& syntax);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void typeset();
    double shrink() const { return std::min(1.0, width() / std::max(1.0, box_.width)); }

    Syntax syntax_;
    MathBox box_;
};

}  // namespace sodalab
