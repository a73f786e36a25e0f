#include "ui/export/palette.h"

#include <libimagequant.h>
#include <memory>
#include <stdexcept>
#include <vector>

namespace sodalab {

QImage withPalette(const QImage& image, int colours) {
    const QImage rgba = image.convertToFormat(QImage::Format_RGBA8888);
    QImage few(image.size(), QImage::Format_Indexed8);
    const std::unique_ptr<liq_attr, void (*)(liq_attr*)> settings(liq_attr_create(), liq_attr_destroy);
    liq_set_max_colors(settings.get(), colours);
    liq_set_speed(settings.get(), 7);
    const std::unique_ptr<liq_image, void (*)(liq_image*)> source(
        liq_image_create_rgba(settings.get(), rgba.constBits(), rgba.width(), rgba.height(), 0), liq_image_destroy);
    liq_result* found = nullptr;
    if (few.isNull() || !source || liq_image_quantize(source.get(), settings.get(), &found) != LIQ_OK)
        throw std::runtime_error("there is not enough memory for frames of this size");
    const std::unique_ptr<liq_result, void (*)(liq_result*)> result(found, liq_result_destroy);
    liq_set_dithering_level(found, 0);

    std::vector<uchar*> rows(few.height());
    for (int row = 0; row < few.height(); ++row) rows[row] = few.scanLine(row);
    liq_write_remapped_image_rows(found, source.get(), rows.data());
    const liq_palette& palette = *liq_get_palette(found);
    QList<QRgb> table;
    for (unsigned i = 0; i < palette.count; ++i)
        table << qRgb(palette.entries[i].r, palette.entries[i].g, palette.entries[i].b);
    few.setColorTable(table);
    return few;
}

}  // namespace sodalab
