#pragma once

#include <QImage>
#include <string>
#include <vector>

#include "ui/figures/views.h"
#include "ui/render/theme.h"

namespace sodalab {

/// Views laid out for export. cells[i] is the place of views[i].
struct Page {
    std::vector<PageCell> cells;
    std::vector<ViewFigures> views;
    Moment moment;
    std::string heading;  // plain text; the page has no heading line if this and the caption are empty
    std::string caption;
};

struct PictureFormat {
    QSize pixels{1200, 800};
    double dpi = 96;
    double fontPoints = 12;  // of the titles; lines and margins scale with it
    const Theme* theme = &lightTheme();
};

/// A page of these cells with the run's title, settings and data credit, and no figures yet.
Page pageFor(const Run& run, std::vector<PageCell> cells, Moment moment);

/// Throws InputError if the views do not fit the picture at this size of type.
QImage drawPage(const Page& page, const PictureFormat& format);

}  // namespace sodalab
