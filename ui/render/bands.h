#pragma once

#include <QColor>
#include <QRgb>
#include "ui/render/theme.h"

namespace sodalab {

/// Between two opaque colours, quickly enough for every pixel.
inline QRgb mixed(QRgb from, QRgb to, double share) {
    const auto weight = static_cast<unsigned>(256 * share);
    const unsigned redBlue = ((from & 0xFF00FFU) * (256 - weight) + (to & 0xFF00FFU) * weight) >> 8U;
    const unsigned green = ((from & 0xFF00U) * (256 - weight) + (to & 0xFF00U) * weight) >> 8U;
    return 0xFF000000U | (redBlue & 0xFF00FFU) | (green & 0xFF00U);
}

/// The bands of a field's filled contours.
struct Bands {
    Bands(const Field& field, const Theme& theme);

    std::size_t size() const { return colours.size(); }
    /// The band that holds a finite value. The search starts from `near`, a neighbouring pixel's band.
    std::size_t find(double value, std::size_t near) const {
        while (value < edges[near]) --near;
        while (value >= edges[near + 1]) ++near;
        return near;
    }

    std::vector<double> edges;  // band i lies from edges[i] to edges[i + 1]; the outer ones are infinite
    std::vector<QColor> colours;
};

}  // namespace sodalab
