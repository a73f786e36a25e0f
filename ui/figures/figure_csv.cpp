#include "ui/figures/figure_csv.h"

#include <fmt/core.h>
#include "core/support/csv.h"

namespace sodalab {
namespace {

std::vector<std::string> columnsOf(const std::vector<ViewFigures>& views) {
    std::vector<std::string> columns;
    const auto add = [&](const std::string& name) {
        if (std::ranges::count(columns, name) == 0) columns.push_back(name);
    };
    for (const ViewFigures& view : views) {
        for (const Figure& figure : view.figures) {
            add(figure.x.name);
            add(figure.y.name);
            if (figure.field) add(figure.field->name);
            if (figure.regions) add("lead");
            if (figure.sheet) add("pixel");
            for (const Curve& curve : figure.curves) {
                if (!curve.band.empty()) std::ranges::for_each(std::array{"least", "greatest"}, add);
            }
            if (figure.describe) add("status");
        }
    }
    return columns;
}

void writeFigure(CsvWriter& csv, const std::vector<std::string>& columns, const std::string& view,
                 const Figure& figure) {
    const auto writeRow = [&](const std::string& series, const Vec2& point, double height = undefined,
                              const Spot* spot = nullptr, Interval band = {undefined, undefined}) {
        if (!std::isfinite(point[0])) return;
        csv.text(view).text(series);
        for (const std::string& column : columns) {
            if (column == figure.x.name || column == figure.y.name) {
                csv.number(point[column == figure.x.name ? 0 : 1]);
            } else if (column == (figure.field ? figure.field->name : (figure.regions ? "lead" : "pixel"))) {
                csv.number(height);
            } else if (column == "status" && spot != nullptr) {
                csv.text(nameOf(spot->fate));
            } else {
                csv.number(column == "least" ? band.low : (column == "greatest" ? band.high : undefined));
            }
        }
        csv.endRow();
    };
    for (const Curve& curve : figure.curves) {
        const PointSource points = curve.everyPoint();
        for (std::size_t i = 0; i < points.count; ++i) {
            writeRow(curve.name, points.at(i), undefined, curve.spots.empty() ? nullptr : &curve.spots[i],
                     curve.band.empty() ? Interval{undefined, undefined} : curve.band[i]);
        }
    }
    for (const Track& track : figure.tracks) {
        for (const Track::Stop& stop : track.stops) writeRow(track.name, stop.point);
    }
    const auto writeField = [&](const Field& field, const std::string& series) {
        for (std::size_t i = 0; i < field.values.size(); ++i) {
            const Vec2 node = {field.xs[i % field.xs.size()], field.ys[i / field.xs.size()]};
            writeRow(series, node, field.values[i], field.spots.empty() ? nullptr : &field.spots[i]);
        }
    };
    if (figure.field) writeField(*figure.field, figure.field->isTiled ? "cells" : "contours");
    for (const Region& region : figure.regions ? std::span(*figure.regions) : std::span<const Region>())
        writeField(region.lead, region.lead.name);
    for (const Sheet::Row& row : figure.sheet ? std::span(figure.sheet->rows) : std::span<const Sheet::Row>()) {
        for (int number = 0; const Sheet::Picture& picture : row.pictures) {
            const std::string series = fmt::format("{} {}", row.name, ++number);
            for (int i = 0; i < std::ssize(picture.pixels); ++i) {
                const auto [down, across] = std::div(i, figure.sheet->width);
                writeRow(series, {across + 1.0, down + 1.0}, picture.pixels[i]);
            }
        }
    }
}

}  // namespace

void writeFiguresCsv(const std::vector<ViewFigures>& views, std::ostream& out) {
    const std::vector<std::string> columns = columnsOf(views);
    CsvWriter csv(out);
    csv.text("view").text("series");
    for (const std::string& column : columns) csv.text(column);
    csv.endRow();
    for (const ViewFigures& view : views) {
        for (const Figure& figure : view.figures) writeFigure(csv, columns, view.view, figure);
    }
}

}  // namespace sodalab
