#pragma once

#include <QColor>
#include <QFont>
#include <array>

#include "ui/figures/figure.h"

namespace sodalab {

struct Theme {
    bool dark;
    QColor paper;  // behind the plots
    QColor panel;  // behind the controls
    QColor line;   // borders and axes
    QColor grid;
    QColor text;
    QColor muted;
    QColor accent;
    QColor good;
    QColor warning;
    QColor error;
    std::array<QColor, 8> inks;    // Okabe and Ito's colours, which stay apart for colour-blind readers
    std::array<QColor, 3> relief;  // of contours, from low to high

    QColor colourOf(Ink ink) const;
    /// With the style's strength applied, and opaque, so that joints do not show.
    QColor colourOf(const Style& style) const;
    QColor reliefAt(double share) const;
    /// Of a heat map, in either theme.
    static QColor heatAt(double share);
};

const Theme& lightTheme();
const Theme& darkTheme();

QColor blended(const QColor& from, const QColor& to, double share);
QColor translucent(QColor colour, double opacity);
QFont textFont(int pixels, QFont::Weight weight = QFont::Normal);

/// Without shaping, which swaps in forms of − and - that a PDF cannot map back to text.
QFont plotFont(int pixels, QFont::Weight weight = QFont::Normal);

}  // namespace sodalab
