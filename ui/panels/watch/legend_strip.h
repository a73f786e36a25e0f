#pragma once

#include <QWidget>

#include "ui/render/legend.h"

namespace sodalab {

/// The page's one legend of learners and pinned runs.
class LegendStrip : public QWidget {
public:
    explicit LegendStrip(QWidget* parent);

    /// Returns the height that it needs.
    int display(const RunLegend& runs, const std::vector<const Figure*>& figures, int width, double scale);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Legend legend_;
    double scale_ = 1;
};

}  // namespace sodalab
