#include "ui/render/picture_format.h"
#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/support/numbers.h"
#include "core/support/text.h"
#include "ui/render/plot_layout.h"

namespace sodalab {

PictureFormat pictureFormat(const std::string& size, std::optional<double> dpi, std::optional<double> fontPoints,
                            std::size_t plots) {
    std::string text = replaced(lowerCase(trimmed(size)), "×", "x");
    const bool metric = text.ends_with("mm");
    text = replaced(replaced(text, "mm", ""), "px", "");
    const std::size_t cross = text.find('x');
    const double width = parseTypedNumber(text.substr(0, cross)).value_or(0);
    const double height = cross == std::string::npos ? 0 : parseTypedNumber(text.substr(cross + 1)).value_or(0);
    if (width <= 0 || height <= 0 || (!metric && (width != std::floor(width) || height != std::floor(height)))) {
        throw InputError("", "write pixels as 1200x800, or millimetres as 85x60mm");
    }

    PictureFormat format;
    format.dpi = dpi.value_or(metric ? 300 : 96);
    const double perUnit = metric ? format.dpi / 25.4 : 1;
    if (std::max(width, height) * perUnit > limits::pictureSide + 0.5) {
        throw InputError("",
                         "this is past the limit of 16,384 pixels a side; use a smaller size or fewer dots per inch");
    }
    format.pixels = QSize(qRound(width * perUnit), qRound(height * perUnit)).expandedTo({1, 1});
    if (metric) format.millimetres = {width, height};

    // With no size of type given, print gets 8 points, and a screen picture gets type that suits its size.
    const bool crowded = plots > 2;
    const QSizeF roomy = crowded ? QSizeF(1320, 825) : QSizeF(750, 500);
    const double suited =
        type::title * std::min(format.pixels.width() / roomy.width(), format.pixels.height() / roomy.height());
    const double leastPixels = crowded ? std::min(plots > 4 ? 10.0 : 13.0, 1.7 * suited) : std::min(14.0, 2.2 * suited);
    const double suitedPoints = std::max(suited, leastPixels) * 72 / format.dpi;
    format.fontPoints =
        fontPoints.value_or(metric ? std::min(8.0, suitedPoints * (crowded ? 1.6 : 2.6)) : suitedPoints);
    return format;
}

}  // namespace sodalab
