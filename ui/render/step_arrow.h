#pragma once

#include <span>
#include "ui/render/plot_layout.h"
#include "ui/render/theme.h"

class QPainter;

namespace sodalab {

/// The track's last half-step as an arrow, with the projection's way back and a look ahead where there are any.
/// A short step is drawn up to 100 times as long, and says by how much, clear of the learners' `markers`.
void drawStepArrow(QPainter& painter, const Track& track, const PlotLayout& layout, const Theme& theme, double halfStep,
                   std::span<const QPointF> markers);

}  // namespace sodalab
