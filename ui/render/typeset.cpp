#include "ui/render/typeset.h"

#include <QFontMetricsF>
#include <QPainter>
#include <algorithm>

#include "core/formula/names.h"
#include "core/support/text.h"
#include "ui/figures/axes.h"

namespace sodalab {
namespace {

using Kind = Syntax::Kind;

constexpr double mathAxis = 0.32;  // the height of a minus sign, in ems

struct Symbol {
    std::string stem;
    std::string index;
    bool italic;
};

Symbol glyphsOf(const std::string& name) {
    const std::size_t cut = std::min(name.find('_', 1), name.find_last_not_of("0123456789") + 1);
    Symbol symbol{name.substr(0, cut), replaced(name.substr(std::min(cut, name.size())), "_", ""), true};
    if (const auto letter = greekLetter(symbol.stem)) symbol.stem = toUtf8(std::u32string(1, *letter));
    symbol.italic = toCodePoints(symbol.stem).size() == 1;
    return symbol;
}

MathBox word(const std::string& text, double size, bool italic = false) {
    QFont font("DejaVu Serif");
    font.setPixelSize(qRound(size));
    font.setItalic(italic);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    const QString glyphs = QString::fromStdString(text);
    return {{{glyphs, font, {}}}, {}, QFontMetricsF(font).horizontalAdvance(glyphs), 0.78 * size, 0.22 * size};
}

double smaller(double size) {
    return std::max(8.0, 0.72 * size);
}

MathBox name(const std::string& text, double size) {
    const Symbol symbol = glyphsOf(text);
    MathBox box = word(symbol.stem, size, symbol.italic);
    if (!symbol.index.empty()) box.put(word(symbol.index, smaller(size)), {box.width, 0.22 * size});
    return box;
}

MathBox bracketed(const MathBox& inner, double size, const char* open = "(", const char* close = ")") {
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

MathBox set(const Syntax& syntax, double size);

MathBox operand(const Syntax& parent, std::size_t index, double size) {
    const MathBox inner = set(parent.operands[index], size);
    return needsBrackets(parent, index) ? bracketed(inner, size) : inner;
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

/// a·b/c·d is set as (a·b over c)·d, which is how it is read.
MathBox product(const Syntax& run, double size, std::size_t count) {
    if (count > 1 && run.links[count - 2] == "/") {
        const double inner = std::max(9.0, 0.88 * size);
        return fraction(count == 2 ? set(run.operands[0], inner) : product(run, inner, count - 1),
                        set(run.operands[count - 1], inner), size);
    }
    if (count == 1) return operand(run, 0, size);
    MathBox box = product(run, size, count - 1);
    const Syntax* first = &run.operands[count - 1];
    if (first->kind == Kind::Power) first = first->operands.data();
    box.width += (run.operands[count - 2].kind == Kind::Number ? 0.06 : 0.16) * size;
    if (first->kind == Kind::Number) box.append(word("· ", size));
    box.append(operand(run, count - 1, size));
    return box;
}

MathBox call(const Syntax& syntax, double size) {
    MathBox arguments;
    for (const Syntax& argument : syntax.operands) {
        if (arguments.width > 0) arguments.append(word(", ", size));
        arguments.append(set(argument, size));
    }
    if (syntax.name == "abs") return bracketed(arguments, size, "|", "|");
    MathBox box = word(syntax.name == "sqrt" ? "√" : (syntax.name == "cbrt" ? "∛" : syntax.name), size);
    box.append(bracketed(arguments, size));
    return box;
}

MathBox link(const std::string& symbol, double size) {
    const std::string shown = replaced(replaced(replaced(replaced(symbol, "-", "−"), "<=", "≤"), ">=", "≥"), "!=", "≠");
    MathBox box;
    box.put(word(shown == "==" ? "=" : shown, size), {0.22 * size, 0});
    box.width += 0.22 * size;
    return box;
}

MathBox set(const Syntax& syntax, double size) {
    MathBox box;
    switch (syntax.kind) {
        case Kind::Number: return word(labelText(syntax.value, 12), size);
        case Kind::Name: return name(syntax.name, size);
        case Kind::Call: return call(syntax, size);
        case Kind::Product: return product(syntax, size, syntax.operands.size());
        case Kind::Power: {
            box = operand(syntax, 0, size);
            const MathBox exponent = set(syntax.operands[1], smaller(size));
            box.put(exponent, {box.width + 0.5, std::min(0.38 * size - box.ascent, -0.25 * size - exponent.descent)});
            return box;
        }
        case Kind::Negate:
        case Kind::Not: box = word(syntax.kind == Kind::Not ? "not " : "−", size); break;
        default: break;
    }
    for (std::size_t i = 0; i < syntax.operands.size(); ++i) {
        if (i > 0) box.append(link(syntax.links[i - 1], size));
        box.append(operand(syntax, i, size));
    }
    return box;
}

MathBox inLines(const Syntax& formula, double size, double width) {
    MathBox page;
    MathBox line = word("f", size, true);
    line.put(word("t", smaller(size), true), {line.width, 0.22 * size});
    line.append(link("=", size));
    const auto newLine = [&] {
        page.put(line, {0, page.glyphs.empty() ? 0 : page.descent + 4 + line.ascent});
        line = {};
    };
    const bool sum = formula.kind == Kind::Sum;
    for (std::size_t i = 0; i < (sum ? formula.operands.size() : 1); ++i) {
        MathBox term = i > 0 ? link(formula.links[i - 1], size) : MathBox();
        term.append(sum ? operand(formula, i, size) : set(formula, size));
        if (i > 0 && line.width + term.width > width) {
            newLine();
            line.width = 0.8 * size;
        }
        line.append(term);
    }
    newLine();
    return page;
}

}  // namespace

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
        const double middle = mathAxis * piece.font.pixelSize();
        painter.save();
        painter.setFont(piece.font);
        painter.translate(at + piece.at - QPointF(0, middle));
        painter.scale(1, piece.stretch);
        painter.drawText(QPointF(0, middle), piece.text);
        painter.restore();
    }
    for (const QLineF& rule : rules) painter.drawLine(rule.translated(at));
}

MathBox typesetGame(const Syntax& formula, double width) {
    constexpr std::size_t longestSet = 600;
    if (plainText(formula).size() > longestSet) return word("read as " + abridged(plainText(formula), 30), 12);
    MathBox box;
    for (int size = 14; size >= 11; --size) {
        box = inLines(formula, size, width);
        if (box.width <= width && box.ascent + box.descent < 90) break;
    }
    return box;
}

std::string symbolHtml(const std::string& name) {
    const Symbol symbol = glyphsOf(name);
    const std::string stem = symbol.italic ? "<i>" + symbol.stem + "</i>" : abridged(symbol.stem, 11);
    return symbol.index.empty() ? stem : stem + "<sub>" + abridged(symbol.index, 8) + "</sub>";
}

}  // namespace sodalab
