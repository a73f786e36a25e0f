#include "ui/render/theme.h"
#include <QRgb>

namespace sodalab {

const Theme& lightTheme() {
    static const Theme theme{false,
                             0xFFFFFF,
                             0xF5F7FA,
                             0xD3D9E2,
                             0xECEFF4,
                             0x1D2433,
                             0x5F6B82,
                             0x0072B2,
                             0x00794F,
                             0xA15C00,
                             0xC0262D,
                             {0x0072B2, 0x009E73, 0xD55E00, 0xC2659A, 0xDB9500, 0x3FA2DB, 0x8C8A1F, 0x7A7A7A},
                             {0x8490B4, 0xB1CDD0, 0xF4F7EA}};
    return theme;
}

const Theme& darkTheme() {
    static const Theme theme{true,
                             0x14181F,
                             0x1B2029,
                             0x38414F,
                             0x222833,
                             0xE7EBF2,
                             0x9BA6B9,
                             0x56B4E9,
                             0x4CD1A0,
                             0xF2B84B,
                             0xFF8585,
                             {0x56B4E9, 0x2FD3A0, 0xFF8A3D, 0xE69BC4, 0xF2BC3F, 0xA9DCFA, 0xE3DB58, 0xB0B0B0},
                             {0x141730, 0x27424F, 0x5E7F78}};
    return theme;
}

QColor Theme::colourOf(Ink ink) const {
    if (ink == Ink::Text) return text;
    return ink == Ink::Muted ? muted : inks.at(static_cast<std::size_t>(ink));
}

QColor Theme::colourOf(const Style& style) const {
    return blended(paper, colourOf(style.ink), style.strength);
}

QColor Theme::reliefAt(double share) const {
    return share < 0.5 ? blended(relief[0], relief[1], 2 * share) : blended(relief[1], relief[2], 2 * share - 1);
}

QColor Theme::heatAt(double share) {
    // Points along viridis, by Stéfan van der Walt and Nathaniel Smith, which also rises evenly in grey print.
    constexpr auto stops = std::to_array<QRgb>({0x46327E, 0x365C8D, 0x277F8E, 0x1FA187, 0x4AC16D, 0xA0DA39, 0xFDE725});
    const double place = share * (stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    return blended(stops.at(below), stops.at(below + 1), place - static_cast<double>(below));
}

QColor blended(const QColor& from, const QColor& to, double share) {
    const auto mix = [share](int a, int b) { return qRound(a + (b - a) * share); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

QColor translucent(QColor colour, double opacity) {
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
}

QFont textFont(int pixels, QFont::Weight weight) {
    QFont font;
    font.setFamilies({"Inter", "DejaVu Sans"});  // the second has ∇ and ∥
    font.setPixelSize(pixels);
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferNoHinting);  // text then has the same width at every scale
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

QFont plotFont(int pixels, QFont::Weight weight) {
    QFont font = textFont(pixels, weight);
    font.setStyleStrategy(static_cast<QFont::StyleStrategy>(font.styleStrategy() | QFont::PreferNoShaping));
    return font;
}

}  // namespace sodalab
