#pragma once

#include <ostream>
#include <vector>

#include "ui/figures/figure.h"

namespace sodalab {

/// The plotted numbers, one row for each point: the view, the series, then a column for each quantity on an axis.
void writeFiguresCsv(const std::vector<ViewFigures>& views, std::ostream& out);

}  // namespace sodalab
