#include "ui/panels/watch/legend_strip.h"

#include <QPainter>

#include "ui/figures/markup.h"
#include "ui/panels/widgets/look.h"

namespace sodalab {

LegendStrip::LegendStrip(QWidget* parent) : QWidget(parent) {
    setObjectName("legend");
    hide();
}

int LegendStrip::display(const RunLegend& runs, const std::vector<const Figure*>& figures, int width, double scale) {
    scale_ = scale;
    legend_ = legendOf(runs, figures, width / scale);
    QStringList labels;
    for (const LegendEntry& entry : legend_.entries) labels << QString::fromStdString(plainOf(entry.label));
    setAccessibleName(labels.join("; "));
    update();
    return qRound((legend_.rows * legendRow + 4) * scale);
}

void LegendStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    painter.scale(scale_, scale_);
    painter.translate(0, 3);
    drawLegend(painter, legend_.entries, currentTheme());
}

}  // namespace sodalab
