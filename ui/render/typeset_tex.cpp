#include <algorithm>
#include <utility>

#include "ui/render/typeset.h"

namespace sodalab {
namespace {

using namespace boxes;

struct TexStyle {
    double size;
    bool isDisplayed = false;
    bool isScript = false;

    TexStyle script() const { return {smaller(size), false, true}; }
};

MathBox boxOf(const Tex& tex, TexStyle style);

MathBox scriptsOf(const Tex& tex, TexStyle style) {
    const MathBox base = boxOf(tex.parts[0], style);
    const bool isFunction = tex.parts[0].kind == Tex::Kind::Function;
    MathBox bare = base;
    if (isFunction) bare.width -= 0.12 * style.size;
    MathBox box = tex.parts[1].isEmpty() ? bare : withSubscript(bare, boxOf(tex.parts[1], style.script()), style.size);
    if (!tex.parts[2].isEmpty()) {
        bare.glyphs.clear();
        bare.rules.clear();
        box.put(withSuperscript(bare, boxOf(tex.parts[2], style.script()), style.size), {});
    }
    box.width += (isFunction ? 0.16 : 0.03) * style.size;
    return box;
}

MathBox rootOf(const MathBox& inner, double size) {
    const double top = -inner.ascent - 0.06 * size;
    const double left = 0.6 * size;
    MathBox box;
    box.put(inner, {left + 1, 0});
    box.rules.insert(box.rules.end(), {{1, -0.2 * size, 0.16 * size, -0.3 * size},
                                       {0.16 * size, -0.3 * size, 0.34 * size, inner.descent},
                                       {0.34 * size, inner.descent, left, top},
                                       {left, top, box.width + 1, top}});
    box.width += 2;
    box.ascent = 1 - top;
    return box;
}

MathBox accentOf(const Tex& tex, TexStyle style) {
    MathBox box = boxOf(tex.parts[0], style);
    const bool isArrow = tex.text == "→";
    const MathBox mark = word(tex.text, isArrow ? 0.6 * style.size : style.size);
    const Tex& letter = tex.parts[0].parts.size() == 1 ? tex.parts[0].parts[0] : tex.parts[0];
    const bool isLow = !letter.text.empty() &&
                       std::string_view("acegmnopqrsuvwxyzαγεηκμνπρστω").find(letter.text) != std::string_view::npos;
    box.put(mark, {(box.width - mark.width) / 2 + 0.06 * style.size,
                   -style.size * ((isLow ? 0 : 0.22) + (isArrow ? 0.52 : 0))});
    return box;
}

MathBox tableOf(const Tex& tex, TexStyle style) {
    std::vector<std::vector<MathBox>> rows;
    std::vector<double> widths;
    for (const Tex& row : tex.parts) {
        widths.resize(std::max(widths.size(), row.parts.size()));
        rows.emplace_back();
        for (std::size_t j = 0; j < row.parts.size(); ++j)
            widths[j] = std::max(widths[j], rows.back().emplace_back(boxOf(row.parts[j], {0.9 * style.size})).width);
    }
    const bool isAligned = tex.text == "aligned";
    MathBox stack;
    for (const std::vector<MathBox>& row : rows) {
        MathBox line;
        double left = 0.15 * style.size;
        for (std::size_t j = 0; j < row.size(); ++j) {
            const double spareLeft = isAligned ? (j % 2 == 0 ? 1 : 0) : (tex.text == "cases" ? 0 : 0.5);
            line.put(row[j], {left + spareLeft * (widths[j] - row[j].width), 0});
            left += widths[j] + (isAligned ? 0 : 0.7 * style.size);
        }
        stack.put(line, {0, &row == rows.data() ? 0 : stack.descent + 0.2 * style.size + line.ascent});
    }
    MathBox box;
    box.put(stack, {0, (stack.ascent - stack.descent) / 2 - mathAxis * style.size});
    box.width += 0.15 * style.size;
    return box;
}

MathBox boxOf(const Tex& tex, TexStyle style) {
    using enum Tex::Kind;
    const double size = style.size;
    MathBox box;
    switch (tex.kind) {
        case Row:
            for (const Tex& part : tex.parts) {
                const bool isFunction = (part.kind == Scripts ? part.parts[0] : part).kind == Function;
                if (isFunction && box.width > 0) box.width += 0.12 * size;
                box.append(boxOf(part, style));
            }
            return box;
        case Operator:
        case Relation: return style.isScript ? word(tex.text, size) : link(tex.text, size);
        case Fraction: {
            const TexStyle inner{style.isDisplayed ? size : std::max(8.0, 0.84 * size), false, !style.isDisplayed};
            return fraction(boxOf(tex.parts[0], inner), boxOf(tex.parts[1], inner), size);
        }
        case Root: return rootOf(boxOf(tex.parts[0], style), size);
        case Scripts: return scriptsOf(tex, style);
        case Fence:
            return bracketed(boxOf(tex.parts[1], style), size, tex.parts[0].text.c_str(), tex.parts[2].text.c_str());
        case Accent: return accentOf(tex, style);
        case Table: return tableOf(tex, style);
        default:
            box = word(tex.text, size, tex.kind == Letter, tex.bold);
            if (tex.kind == Function || (tex.kind == Comma && !style.isScript))
                box.width += (tex.kind == Comma ? 0.2 : 0.12) * size;
            if (tex.text == "f") box.width += 0.12 * size;  // it leans over its neighbour
            return box;
    }
}

}  // namespace

std::vector<MathBox> typesetTex(const Tex& tex, double size, bool isDisplayed) {
    constexpr double shortest = 9;  // ems of a formula that may be broken
    const TexStyle style{size, isDisplayed};
    const MathBox whole = boxOf(tex, style);
    if (whole.width < shortest * size) return {whole};
    std::vector<MathBox> pieces;
    Tex piece;
    int depth = 0;
    for (const Tex& part : tex.parts) {
        piece.parts.push_back(part);
        const std::string& sign = (part.kind == Tex::Kind::Scripts ? part.parts[0] : part).text;
        depth += (sign == "(" || sign == "[" ? 1 : 0) - (sign == ")" || sign == "]" ? 1 : 0);
        if (depth <= 0 && part.kind >= Tex::Kind::Operator && part.kind <= Tex::Kind::Space)
            pieces.push_back(boxOf(std::exchange(piece, {}), style));
    }
    if (!piece.isEmpty()) pieces.push_back(boxOf(piece, style));
    return pieces;
}

}  // namespace sodalab
