#pragma once

#include <QImage>
#include "ui/render/theme.h"

namespace sodalab {

/// A figure's landscape and paths with no text, filling the picture.
QImage thumbnailOf(const Figure& figure, QSize size, double density, const Theme& theme);

}  // namespace sodalab
