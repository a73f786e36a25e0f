#pragma once

#include <QImage>

namespace sodalab {

/// With at most so many colours. Undithered: the plots are flat colour, and dither would crawl from frame to frame.
QImage withPalette(const QImage& image, int colours);

}  // namespace sodalab
