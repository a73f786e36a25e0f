#include "ui/render/math_box.h"

#include <QFontMetricsF>
#include <QPainter>

#include "core/support/text.h"

namespace sodalab {

void MathBox::put(const MathBox& other, QPointF at) {
    for (Glyphs piece : other.glyphs) {
        piece.at += at;
        glyphs.push_back(std::move(piece));
    }
    for (const QLineF& rule : other.rules) rules.push_back(rule.translated(at));
    width = std::max(width, at.x() + other.width);
    ascent = std::max(ascent, other.ascent - at.y());
    descent = std::max(descent, other.descent + at.y());
}

void MathBox::draw(QPainter& painter, QPointF at, const QColor& colour) const {
    painter.setPen(QPen(colour, 0.9));
    for (const Glyphs& piece : glyphs) {
        const double middle = boxes::mathAxis * piece.font.pixelSize();
        painter.save();
        painter.setFont(piece.font);
        painter.translate(at + piece.at - QPointF(0, middle));
        painter.scale(1, piece.stretch);
        painter.drawText(QPointF(0, middle), piece.text);
        painter.restore();
    }
    for (const QLineF& rule : rules) painter.drawLine(rule.translated(at));
}

namespace boxes {

MathBox word(const std::string& text, double size, bool italic, bool bold) {
    QFont font("DejaVu Serif");
    font.setPixelSize(qRound(size));
    font.setItalic(italic);
    font.setBold(bold);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    const QString glyphs = QString::fromStdString(text);
    return {{{glyphs, font, {}}}, {}, QFontMetricsF(font).horizontalAdvance(glyphs), 0.78 * size, 0.22 * size};
}

double smaller(double size) {
    return std::max(8.0, 0.72 * size);
}

MathBox bracketed(const MathBox& inner, double size, const char* open, const char* close) {
    const double half = std::max(inner.ascent - mathAxis * size, inner.descent + mathAxis * size);
    MathBox box;
    const auto addBracket = [&](const char* text) {
        MathBox bracket = word(text, size);
        bracket.glyphs[0].stretch = std::max(1.0, half / (0.62 * size));
        box.append(bracket);
    };
    addBracket(open);
    box.append(inner);
    addBracket(close);
    return box;
}

MathBox fraction(const MathBox& above, const MathBox& below, double size) {
    const double width = std::max(above.width, below.width) + 4;
    const double bar = -mathAxis * size;
    MathBox box;
    box.put(above, {(width - above.width) / 2, bar - 1.5 - above.descent});
    box.put(below, {(width - below.width) / 2, bar + 2 + below.ascent});
    box.rules.emplace_back(1, bar, width - 1, bar);
    box.width = width;
    return box;
}

MathBox withSubscript(MathBox box, const MathBox& subscript, double size) {
    box.put(subscript, {box.width, std::max(0.22 * size, box.descent - 0.1 * size)});
    return box;
}

MathBox withSuperscript(MathBox box, const MathBox& raised, double size) {
    box.put(raised, {box.width + 0.5, std::min(0.38 * size - box.ascent, -0.25 * size - raised.descent)});
    return box;
}

MathBox link(const std::string& symbol, double size) {
    const std::string shown = replaced(replaced(replaced(replaced(symbol, "-", "−"), "<=", "≤"), ">=", "≥"), "!=", "≠");
    MathBox box;
    box.put(word(shown == "==" ? "=" : shown, size), {0.22 * size, 0});
    box.width += 0.22 * size;
    return box;
}

}  // namespace boxes

}  // namespace sodalab
