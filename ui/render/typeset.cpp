#include "ui/render/typeset.h"

#include <algorithm>
#include <functional>

#include "core/formula/names.h"
#include "core/support/text.h"
#include "ui/figures/axes.h"

namespace sodalab {
namespace {

using namespace boxes;
using Kind = Syntax::Kind;

constexpr std::size_t largestListSet = 5;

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

/// Vectors and matrices are bold.
MathBox name(const std::string& text, double size, bool isArray) {
    const Symbol symbol = glyphsOf(text);
    MathBox box = word(symbol.stem, size, symbol.italic, isArray);
    if (!symbol.index.empty()) box.put(word(symbol.index, smaller(size)), {box.width, 0.22 * size});
    return box;
}

MathBox set(const Syntax& syntax, double size);

MathBox operand(const Syntax& parent, std::size_t index, double size) {
    const MathBox inner = set(parent.operands[index], size);
    return needsBrackets(parent, index) ? bracketed(inner, size) : inner;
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
    if (run.links[count - 2] == ".*") {
        box.append(word("⊙ ", size));
    } else if (first->kind == Kind::Number ||
               (run.links[count - 2] == "@" && first->isArray && run.operands[count - 2].isArray)) {
        box.append(word("· ", size));
    }
    box.append(operand(run, count - 1, size));
    return box;
}

MathBox withCommas(std::span<const Syntax> items, double size) {
    MathBox box;
    for (const Syntax& item : items) {
        if (box.width > 0) box.append(word(", ", size));
        box.append(set(item, size));
    }
    return box;
}

/// A vector stands as a column, and a matrix in its rows. One that is too large shows only its size.
MathBox matrix(const Syntax& list, double size) {
    const double inner = std::max(9.0, 0.85 * size);
    const bool hasRows = std::ranges::all_of(list.operands, [&](const Syntax& row) {
        return row.kind == Kind::List && row.operands.size() == list.operands[0].operands.size();
    });
    const std::size_t rows = list.operands.size();
    const std::size_t columns = hasRows ? list.operands[0].operands.size() : 1;
    if (std::max(rows, columns) > largestListSet)
        return withSubscript(word("[⋯]", size),
                             word(std::to_string(rows) + (hasRows ? "×" + std::to_string(columns) : ""), smaller(size)),
                             size);
    std::vector<MathBox> cells;
    double height = 0;
    for (const Syntax& row : list.operands) {
        for (const Syntax& cell : hasRows ? std::span(row.operands) : std::span(&row, 1))
            cells.push_back(set(cell, inner));
    }
    for (const MathBox& cell : cells) height = std::max(height, cell.ascent + cell.descent + 2);
    MathBox box;
    double left = 0.35 * size;
    const double top = -mathAxis * size - height * static_cast<double>(rows) / 2;
    for (std::size_t j = 0; j < columns; ++j) {
        double width = 0;
        for (std::size_t i = 0; i < rows; ++i) width = std::max(width, cells[i * columns + j].width);
        for (std::size_t i = 0; i < rows; ++i) {
            const MathBox& cell = cells[i * columns + j];
            box.put(cell, {left + (width - cell.width) / 2,
                           top + (static_cast<double>(i) + 0.5) * height + mathAxis * inner});
        }
        left += width + 0.6 * size;
    }
    box.width = left - 0.25 * size;
    const double bottom = top + height * static_cast<double>(rows);
    for (const auto& [x, serif] : {std::pair{1.0, 3.0}, {box.width - 1, -3.0}})
        box.rules.insert(box.rules.end(),
                         {{x, top, x, bottom}, {x, top, x + serif, top}, {x, bottom, x + serif, bottom}});
    box.ascent = std::max(box.ascent, -top);
    box.descent = std::max(box.descent, bottom);
    return box;
}

/// ∇_x F(x, y), ∇_x f_i(x, y), ∇²_xy F(x, y) or P_X(v)
MathBox question(const Syntax& syntax, double size) {
    const std::string players = syntax.name.substr(syntax.name.find('_') + 1);
    const std::span<const Syntax> arguments = syntax.operands;
    const bool projects = arguments.size() == 1;
    MathBox box = withSubscript(word(projects ? "P" : (players.size() > 1 ? "∇²" : "∇"), size, projects),
                                word(projects ? (players == "x" ? "X" : "Y") : players, smaller(size), true), size);
    box.width += 0.1 * size;
    if (arguments.size() == 2) box.append(word("F", size, true));
    if (arguments.size() == 3) box.append(withSubscript(word("f", size, true), set(arguments[2], smaller(size)), size));
    box.append(bracketed(withCommas(arguments.first(projects ? 1 : 2), size), size));
    return box;
}

MathBox call(const Syntax& syntax, double size) {
    if (findFunction(syntax.name)->kind == Function::Kind::OfRule && syntax.name != "solve")
        return question(syntax, size);
    if (syntax.name == "norm") {
        const MathBox box = bracketed(set(syntax.operands[0], size), size, "‖", "‖");
        return syntax.operands.size() > 1 ? withSubscript(box, set(syntax.operands[1], smaller(size)), size) : box;
    }
    const MathBox arguments = withCommas(syntax.operands, size);
    if (syntax.name == "dot") return bracketed(arguments, size, "⟨", "⟩");
    if (syntax.name == "abs") return bracketed(arguments, size, "|", "|");
    MathBox box = word(
        syntax.name == "sqrt" ? "√" : (syntax.name == "cbrt" ? "∛" : (syntax.name == "sum" ? "∑" : syntax.name)), size);
    box.append(bracketed(arguments, size));
    return box;
}

MathBox set(const Syntax& syntax, double size) {
    MathBox box;
    switch (syntax.kind) {
        case Kind::Number: return word(labelText(syntax.value, 12), size);
        case Kind::Name: return name(syntax.name, size, syntax.isArray);
        case Kind::Call: return call(syntax, size);
        case Kind::Product: return product(syntax, size, syntax.operands.size());
        case Kind::Power:
            return withSuperscript(operand(syntax, 0, size), set(syntax.operands[1], smaller(size)), size);
        case Kind::Transpose: return withSuperscript(operand(syntax, 0, size), word("⊤", smaller(size)), size);
        case Kind::Index:
            return withSubscript(operand(syntax, 0, size),
                                 withCommas(std::span(syntax.operands).subspan(1), smaller(size)), size);
        case Kind::List: return matrix(syntax, size);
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

/// In characters, with a long list as the few that stand for it.
std::size_t lengthOf(const Syntax& syntax) {
    if (syntax.kind == Kind::List && syntax.operands.size() > largestListSet) return 8;
    std::size_t length = syntax.name.size() + 2;
    for (const Syntax& operand : syntax.operands) length += lengthOf(operand);
    return length;
}

MathBox inLines(MathBox line, const Syntax& formula, const MathBox& suffix, double size, double width) {
    MathBox page;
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
    if (line.width + suffix.width > width && suffix.width > 0) newLine();
    line.append(suffix);
    newLine();
    return page;
}

/// In type as large as fits.
MathBox fitted(const Syntax& formula, double width, const std::function<MathBox(double size)>& setAt) {
    constexpr std::size_t longestSet = 600;
    if (lengthOf(formula) > longestSet) return word("read as " + abridged(plainText(formula), 30), 12);
    MathBox box;
    for (int size = 14; size >= 11; --size) {
        box = setAt(size);
        if (box.width <= width && box.ascent + box.descent < 90) break;
    }
    return box;
}

}  // namespace

MathBox typesetGame(const GameText& game, double width) {
    return fitted(game.f, width, [&](double size) {
        MathBox zeroes;
        for (const std::string& parameter : game.zeroes) {
            zeroes.append(word(zeroes.width == 0 ? "   while " : " = ", 0.8 * size));
            zeroes.append(name(parameter, 0.8 * size, false));
        }
        if (zeroes.width > 0) zeroes.append(word(" = 0", 0.8 * size));
        const MathBox f = word("f", size, true);
        return inLines(game.standsStill ? f : withSubscript(f, word("t", smaller(size), true), size), game.f, zeroes,
                       size, width);
    });
}

MathBox typesetWithParts(const GameText& game, double width) {
    constexpr std::size_t mostParts = 3;
    MathBox page = typesetGame(game, width);
    for (const auto& part : std::span(game.parts).first(std::min(mostParts, game.parts.size()))) {
        const MathBox line = fitted(part.second, width, [&](double size) {
            return inLines(name(part.first, size, false), part.second, {}, size, width);
        });
        page.put(line, {0, page.descent + 4 + line.ascent});
    }
    return page;
}

MathBox typesetLine(const RuleLine& line, double size) {
    constexpr std::size_t longestSet = 300;
    const Statement& statement = line.statement;
    if (statement.text.size() > longestSet) return word(abridged(trimmed(statement.text), 50), size);
    const bool isLoop = statement.kind == Statement::Kind::For;
    MathBox box = word(isLoop ? "for " : "", size);
    for (std::size_t i = 0; i < statement.names.size(); ++i) {
        if (i > 0) box.append(word(", ", size));
        box.append(name(statement.names[i].first, size, false));
    }
    box.append(link(isLoop ? "=" : "←", size));
    for (std::size_t i = 0; i < line.formulas.size(); ++i) {
        if (i > 0) box.append(word(isLoop ? " … " : ",  ", size));
        box.append(set(line.formulas[i], size));
    }
    return box;
}

std::string symbolHtml(const std::string& name) {
    const Symbol symbol = glyphsOf(name);
    const std::string stem = symbol.italic ? "<i>" + symbol.stem + "</i>" : abridged(symbol.stem, 11);
    return symbol.index.empty() ? stem : stem + "<sub>" + abridged(symbol.index, 8) + "</sub>";
}

}  // namespace sodalab
