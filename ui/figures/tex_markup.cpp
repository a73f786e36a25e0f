#include <fmt/core.h>

#include "core/support/text.h"
#include "ui/figures/markup.h"
#include "ui/figures/tex.h"

namespace sodalab {

std::string linearHtml(const Tex& tex) {
    using enum Tex::Kind;
    const auto part = [&](std::size_t i) { return linearHtml(tex.parts[i]); };
    const auto bracketed = [&](std::size_t i) {
        return tex.parts[i].parts.size() > 1 && tex.parts[i].kind == Row ? "(" + part(i) + ")" : part(i);
    };
    const auto script = [&](const char* tag, std::size_t i) {
        return tex.parts[i].isEmpty() ? "" : fmt::format("<{0}>{1}</{0}>", tag, part(i));
    };
    std::string html = escapedHtml(tex.text);
    switch (tex.kind) {
        case Letter: return "<i>" + html + "</i>";
        case Operator:
        case Relation: return " " + html + " ";
        case Function:
        case Comma: return html + " ";
        case Fraction: return bracketed(0) + "/" + bracketed(1);
        case Root: return "√" + bracketed(0);
        case Scripts: return part(0) + script("sub", 1) + script("sup", 2);
        case Accent: return part(0) + html;
        case Table:
            html.clear();
            for (const Tex& row : tex.parts) {
                for (const Tex& cell : row.parts)
                    html += (&cell != row.parts.data() ? ", " : (html.empty() ? "" : "; ")) + linearHtml(cell);
            }
            return html;
        default:
            for (const Tex& inner : tex.parts) html += linearHtml(inner);
            return html;
    }
}

std::string mathMlOf(const Tex& tex) {
    using enum Tex::Kind;
    const auto tagged = [](const char* tag, const std::string& inside) {
        return fmt::format("<{0}>{1}</{0}>", tag, inside);
    };
    const auto part = [&](std::size_t i) { return mathMlOf(tex.parts[i]); };
    const std::string text = escapedHtml(tex.text);
    const char* weight = tex.bold ? R"( style="font-weight:bold")" : "";
    std::string inside;
    switch (tex.kind) {
        case Letter: return fmt::format("<mi{}>{}</mi>", weight, text);
        case Space:
        case Word: return fmt::format("<mtext{}>{}</mtext>", weight, replaced(text, " ", "&nbsp;"));
        case Function: return R"(<mo lspace="0.1em" rspace="0.1em" movablelimits="false">)" + text + "</mo>";
        case Operator:
        case Relation:
        case Comma: return tagged("mo", text);
        case Fraction: return tagged("mfrac", part(0) + part(1));
        case Root: return tagged("msqrt", part(0));
        case Scripts:
            if (tex.parts[1].isEmpty()) return tagged("msup", part(0) + part(2));
            return tex.parts[2].isEmpty() ? tagged("msub", part(0) + part(1))
                                          : tagged("msubsup", part(0) + part(1) + part(2));
        case Fence:
            return tagged("mrow", tagged("mo", escapedHtml(tex.parts[0].text)) + part(1) +
                                      tagged("mo", escapedHtml(tex.parts[2].text)));
        case Accent: return R"(<mover accent="true">)" + part(0) + tagged("mo", text) + "</mover>";
        case Table:
            for (const Tex& row : tex.parts) {
                std::string cells;
                for (const Tex& cell : row.parts) cells += tagged("mtd", mathMlOf(cell));
                inside += tagged("mtr", cells);
            }
            return tagged("mtable", inside);
        default:
            for (const Tex& inner : tex.parts) inside += mathMlOf(inner);
            return tagged("mrow", inside);
    }
}

}  // namespace sodalab
