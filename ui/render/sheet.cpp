#include "ui/render/sheet.h"

#include <QPainter>
#include "ui/render/bands.h"
#include "ui/render/plot_layout.h"
#include "ui/render/rich_text.h"

namespace sodalab {

QImage sheetImage(const Sheet& sheet, const Sheet::Row& row, std::size_t column, const Theme& theme) {
    QImage image(sheet.width, sheet.height, QImage::Format_RGB32);
    auto* pixel = reinterpret_cast<QRgb*>(image.bits());
    for (const float value : row.pictures[column].pixels) {
        const QRgb signs = theme.colourOf(value < 0 ? Ink::Blue : Ink::Vermilion).rgb();
        const double share = std::fmin(1, std::abs(value) * (row.gain > 0 ? row.gain : 1));
        *pixel++ =
            row.gain > 0 ? mixed(theme.grid.rgb(), signs, share) : mixed(qRgb(0, 0, 0), qRgb(255, 255, 255), share);
    }
    return image.scaled(image.size() * std::max(1, 224 / std::max(sheet.width, sheet.height)));
}

void drawSheet(QPainter& painter, const Sheet& sheet, QSizeF size, const Theme& theme) {
    constexpr double line = 15;
    constexpr double gap = 6;
    constexpr double top = 2 * PlotLayout::titleMiddle;
    constexpr double leastPitch = 52;  // for a caption
    constexpr double fewestColumns = 5;
    if (sheet.rows.empty()) return;
    double left = RichText("change ×1000", type::label).width() + PlotLayout::margin;
    const auto rows = static_cast<double>(sheet.rows.size());
    const double shape = 1.0 * sheet.width / sheet.height;
    const double across = size.width() - left - PlotLayout::margin;
    const double down = size.height() - top - line * (1 + std::min(rows, 2.0)) - gap * rows;
    const double height = std::max(4.0, std::min(down / rows, (across / fewestColumns - gap) / shape));
    const double wanted = std::max(leastPitch, shape * height + gap);
    const std::size_t columns =
        std::min(sheet.columnHeadings.size(), static_cast<std::size_t>(std::max(1.0, across / wanted)));
    const double pitch = std::min(across / static_cast<double>(columns), wanted + gap);
    left += (across - pitch * static_cast<double>(columns)) / 2;
    const auto middleOf = [&](std::size_t column) { return left + (static_cast<double>(column) + 0.5) * pitch; };

    double y = top + (down - rows * height) / 2;
    RichText("truth", type::label).draw(painter, {left - gap, y + line / 2}, theme.muted, 1);
    for (std::size_t column = 0; column < columns; ++column)
        RichText(sheet.columnHeadings[column], type::label)
            .draw(painter, {middleOf(column), y + line / 2}, theme.muted, 0.5);
    y += line;
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    for (const Sheet::Row& row : sheet.rows) {
        RichText(row.heading, type::label).draw(painter, {left - gap, y + height / 2}, theme.muted, 1);
        for (std::size_t column = 0; column < columns; ++column) {
            const Sheet::Picture& picture = row.pictures[column];
            painter.drawImage(QRectF(middleOf(column) - shape * height / 2, y, shape * height, height),
                              sheetImage(sheet, row, column, theme));
            // The cross tells a wrong answer in grey print too.
            RichText(picture.isWrong ? "×" + picture.caption : picture.caption, type::label)
                .draw(painter, {middleOf(column), y + height + line / 2 + 1},
                      picture.isWrong ? theme.error : theme.text, 0.5);
        }
        y += height + line + gap;
    }
}

}  // namespace sodalab
