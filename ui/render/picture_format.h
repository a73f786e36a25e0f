#pragma once

#include <QSize>
#include "ui/render/theme.h"

namespace sodalab {

struct PictureFormat {
    QSize pixels{1200, 800};
    double dpi = 96;
    double fontPoints = 12;  // of the titles; lines and margins scale with it
    const Theme* theme = &lightTheme();
    QSizeF millimetres{};  // empty unless the size was given so

    QSizeF paperSize() const { return millimetres.isEmpty() ? QSizeF(pixels) * 25.4 / dpi : millimetres; }
};

/// From a size such as 1200x800 or 85x60mm. The type suits the picture and its number of plots unless a size is given
/// for it. Throws an InputError with no place.
PictureFormat pictureFormat(const std::string& size, std::optional<double> dpi, std::optional<double> fontPoints,
                            std::size_t plots);

}  // namespace sodalab
