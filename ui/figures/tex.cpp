#include "ui/figures/tex.h"

#include <fmt/core.h>
#include <algorithm>
#include <map>

#include "core/formula/names.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

using TexKind = Tex::Kind;

/// Each sign follows its command's name.
const std::map<std::string, Tex>& namedSigns() {
    static const std::map<std::string, Tex> signs = [] {
        std::map<std::string, Tex> all;
        const auto add = [&](TexKind kind, std::initializer_list<std::pair<const char*, const char*>> pairs) {
            for (const auto& [name, sign] : pairs) all[name] = {kind, sign};
        };
        add(TexKind::Relation, {{"le", "≤"},         {"leq", "≤"},      {"ge", "≥"},        {"geq", "≥"},
                                {"leqslant", "≤"},   {"geqslant", "≥"}, {"ne", "≠"},        {"neq", "≠"},
                                {"approx", "≈"},     {"sim", "∼"},      {"simeq", "≃"},     {"equiv", "≡"},
                                {"propto", "∝"},     {"ll", "≪"},       {"gg", "≫"},        {"in", "∈"},
                                {"notin", "∉"},      {"subset", "⊂"},   {"subseteq", "⊆"},  {"prec", "≺"},
                                {"succ", "≻"},       {"preceq", "⪯"},   {"succeq", "⪰"},    {"to", "→"},
                                {"rightarrow", "→"}, {"gets", "←"},     {"leftarrow", "←"}, {"mapsto", "↦"},
                                {"Rightarrow", "⇒"}, {"implies", "⇒"},  {"iff", "⇔"},       {"Leftrightarrow", "⇔"},
                                {"mid", "∣"},        {"perp", "⊥"},     {"coloneqq", "≔"},  {"triangleq", "≜"},
                                {"lesssim", "≲"},    {"gtrsim", "≳"},   {"lt", "<"},        {"gt", ">"}});
        add(TexKind::Operator, {{"cdot", "·"},
                                {"times", "×"},
                                {"pm", "±"},
                                {"mp", "∓"},
                                {"circ", "∘"},
                                {"odot", "⊙"},
                                {"otimes", "⊗"},
                                {"oplus", "⊕"},
                                {"cup", "∪"},
                                {"cap", "∩"},
                                {"setminus", "∖"},
                                {"div", "÷"},
                                {"wedge", "∧"},
                                {"vee", "∨"}});
        add(TexKind::Word,
            {{"nabla", "∇"},  {"partial", "∂"}, {"infty", "∞"},  {"top", "⊤"},    {"intercal", "⊤"}, {"star", "⋆"},
             {"ast", "∗"},    {"prime", "′"},   {"dagger", "†"}, {"dots", "…"},   {"ldots", "…"},    {"cdots", "⋯"},
             {"vdots", "⋮"},  {"ddots", "⋱"},   {"forall", "∀"}, {"exists", "∃"}, {"emptyset", "∅"}, {"langle", "⟨"},
             {"rangle", "⟩"}, {"lfloor", "⌊"},  {"rfloor", "⌋"}, {"lceil", "⌈"},  {"rceil", "⌉"},    {"|", "‖"},
             {"Vert", "‖"},   {"lVert", "‖"},   {"rVert", "‖"},  {"vert", "|"},   {"lvert", "|"},    {"rvert", "|"},
             {"{", "{"},      {"}", "}"},       {"%", "%"},      {"$", "$"},      {"&", "&"},        {"#", "#"},
             {"_", "_"},      {"ell", "ℓ"}});
        add(TexKind::Letter, {{"varepsilon", "ε"}, {"varphi", "φ"}, {"vartheta", "ϑ"}, {"varrho", "ϱ"}, {"pi", "π"}});
        add(TexKind::Word, {{"Gamma", "Γ"},
                            {"Delta", "Δ"},
                            {"Theta", "Θ"},
                            {"Lambda", "Λ"},
                            {"Xi", "Ξ"},
                            {"Pi", "Π"},
                            {"Sigma", "Σ"},
                            {"Phi", "Φ"},
                            {"Psi", "Ψ"},
                            {"Omega", "Ω"}});
        add(TexKind::Function,
            {{"sum", "∑"}, {"prod", "∏"}, {"int", "∫"}, {"argmin", "arg min"}, {"argmax", "arg max"}});
        add(TexKind::Space, {{",", " "}, {":", " "}, {";", " "}, {" ", " "}, {"quad", " "}, {"qquad", "  "}});
        add(TexKind::Accent, {{"hat", "ˆ"},
                              {"widehat", "ˆ"},
                              {"bar", "¯"},
                              {"overline", "¯"},
                              {"tilde", "˜"},
                              {"widetilde", "˜"},
                              {"dot", "˙"},
                              {"ddot", "¨"},
                              {"vec", "→"}});
        for (const char* name :
             {"min",  "max",  "inf",    "sup", "lim", "limsup", "liminf", "arg", "sin", "cos", "tan", "sinh",
              "cosh", "tanh", "arctan", "exp", "log", "ln",     "det",    "dim", "Pr",  "Re",  "Im"})
            all[name] = {TexKind::Function, name};
        for (const char* name : {"!", "big", "Big", "bigg", "Bigg", "bigl", "bigr", "Bigl", "Bigr", "limits",
                                 "nolimits", "displaystyle", "textstyle"})
            all[name] = {};
        return all;
    }();
    return signs;
}

bool isLatinLetter(char32_t c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

Tex signOf(char32_t c) {
    const std::string text = toUtf8({&c, 1});
    if (isLatinLetter(c) || (c >= U'α' && c <= U'ω')) return {TexKind::Letter, text};
    if (c == '-' || c == U'−' || c == '+') return {TexKind::Operator, c == '+' ? "+" : "−"};
    if (c == '=' || c == ':') return {TexKind::Relation, text};
    if (c == ',' || c == ';') return {TexKind::Comma, text};
    if (c == '*' || c == '\'' || c == '~') return {TexKind::Word, c == '*' ? "∗" : (c == '~' ? " " : "′")};
    for (const auto& [name, sign] : namedSigns()) {
        if (sign.text == text && sign.kind != TexKind::Accent) return sign;
    }
    return {TexKind::Word, text};
}

void restyle(Tex& tex, const std::string& command) {
    for (Tex& part : tex.parts) restyle(part, command);
    tex.bold = tex.bold || command == "mathbf" || command == "boldsymbol" || command == "bm";
    if (tex.kind != TexKind::Letter || command == "boldsymbol" || command == "bm" || command == "mathit" ||
        command == "mathcal")
        return;
    static const std::map<std::string, std::string> doubled = {{"R", "ℝ"}, {"N", "ℕ"}, {"Z", "ℤ"}, {"C", "ℂ"},
                                                               {"Q", "ℚ"}, {"P", "ℙ"}, {"E", "𝔼"}};
    tex.kind = TexKind::Word;
    if (command == "mathbb" && doubled.contains(tex.text)) tex.text = doubled.at(tex.text);
}

class TexReader {
public:
    explicit TexReader(const std::string& source) : text_(toCodePoints(source)), rest_(text_) {}

    Tex whole() {
        constexpr std::size_t longest = 2000;
        if (text_.size() > longest) fail("it is past the limit of 2,000 characters; split it");
        Tex tex = row();
        if (!rest_.empty())
            fail(rest_[0] == '}' ? "a } closes nothing; remove it, or add its {"
                                 : (rest_.starts_with(U"\\right")
                                        ? R"(\right has no \left; add one)"
                                        : R"(&, \\ and \end belong to a \begin{…}, such as \begin{pmatrix})"));
        return tex;
    }

private:
    [[noreturn]] static void fail(const std::string& problem) { throw InputError("", problem); }

    bool take(std::u32string_view word) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(U" \t\n"), rest_.size()));
        const bool found = rest_.starts_with(word);
        if (found) rest_.remove_prefix(word.size());
        return found;
    }

    bool atEndOfRow(char32_t close) {
        take(U"");
        const bool atRight = rest_.starts_with(U"\\right") && !rest_.starts_with(U"\\righta");
        return rest_.empty() || rest_[0] == close || rest_[0] == '&' || rest_.starts_with(U"\\\\") || atRight ||
               rest_.starts_with(U"\\end");
    }

    Tex row(char32_t close = '}') {
        Tex tex;
        while (!atEndOfRow(close)) {
            Tex next = scripted();
            // A sign with nothing before it belongs to what follows, and := is one sign.
            const TexKind before = tex.parts.empty() ? TexKind::Relation : tex.parts.back().kind;
            const bool opens = (before >= TexKind::Operator && before <= TexKind::Comma) ||
                               (before == TexKind::Word &&
                                std::string_view("([{").find(tex.parts.back().text) != std::string_view::npos);
            if (next.kind == TexKind::Operator && opens) next.kind = TexKind::Word;
            if (next.kind == TexKind::Relation && !tex.parts.empty() && before == TexKind::Relation) {
                tex.parts.back().text += next.text;
            } else if (!next.isEmpty()) {
                tex.parts.push_back(std::move(next));
            }
        }
        return tex;
    }

    Tex scripted() {
        Tex tex{TexKind::Scripts, "", {rest_[0] == '_' || rest_[0] == '^' ? Tex() : atom(true), {}, {}}};
        for (bool low = false; (low = take(U"_")) || take(U"^");) {
            Tex& script = tex.parts[low ? 1 : 2];
            if (!script.isEmpty()) fail("there are two scripts in one place; put them in one pair of braces");
            script = argument(low ? "_" : "^");
            if (script.kind == TexKind::Operator) script.kind = TexKind::Word;
        }
        return tex.parts[1].isEmpty() && tex.parts[2].isEmpty() ? std::move(tex.parts[0]) : tex;
    }

    Tex argument(const std::string& of) {
        if (atEndOfRow('}') || rest_[0] == '_' || rest_[0] == '^') fail(of + " lacks an argument; give it in braces");
        return atom(false);
    }

    /// As an argument, one digit is all: \frac12.
    Tex atom(bool takesNumber) {
        constexpr int deepest = 30;
        if (++depth_ > deepest) fail("it is nested past the limit of 30; use fewer braces");
        const std::size_t digits = takesNumber ? std::min(rest_.find_first_not_of(U"0123456789."), rest_.size()) : 0;
        const std::u32string_view first = rest_.substr(0, std::max<std::size_t>(1, digits));
        rest_.remove_prefix(first.size());
        Tex tex =
            first == U"{"
                ? row()
                : (first == U"\\" ? command() : (digits > 0 ? Tex{TexKind::Word, toUtf8(first)} : signOf(first[0])));
        if (first == U"{" && !take(U"}")) fail("a { is never closed; add its }");
        if (first == U"{" && tex.parts.size() == 1 && tex.parts[0].kind == TexKind::Comma)
            tex.parts[0].kind = TexKind::Word;
        --depth_;
        return tex;
    }

    std::string words(const std::string& of) {
        const bool opens = take(U"{");
        const std::size_t end = rest_.find('}');
        if (!opens || end == std::u32string_view::npos) fail(fmt::format(R"(\{} takes its words in braces)", of));
        std::string text = toUtf8(rest_.substr(0, end));
        rest_.remove_prefix(end + 1);
        return text;
    }

    Tex bracket(const char* of) { return take(U".") ? Tex{TexKind::Word} : argument(of); }

    Tex fence() {
        Tex tex{TexKind::Fence, "", {bracket("\\left")}};
        tex.parts.push_back(row());
        if (!take(U"\\right")) fail(R"(\left has no \right; add one)");
        tex.parts.push_back(bracket("\\right"));
        return tex;
    }

    Tex table() {
        static const std::map<std::string, std::pair<const char*, const char*>> brackets = {{"matrix", {"", ""}},
                                                                                            {"pmatrix", {"(", ")"}},
                                                                                            {"bmatrix", {"[", "]"}},
                                                                                            {"cases", {"{", ""}},
                                                                                            {"aligned", {"", ""}}};
        const std::string name = words("begin");
        if (!brackets.contains(name))
            fail(fmt::format("'{}' is not set here; write matrix, pmatrix, bmatrix, cases or aligned", abridged(name)));
        Tex rows{TexKind::Table, name};
        do {
            Tex& cells = rows.parts.emplace_back();
            do {
                cells.parts.push_back(row());
            } while (take(U"&"));
        } while (take(U"\\\\") && !atEndOfTable());
        if (!take(U"\\end") || words("end") != name)
            fail(fmt::format(R"(\begin{{{0}}} is never closed; add \end{{{0}}})", name));
        return {TexKind::Fence,
                "",
                {{TexKind::Word, brackets.at(name).first}, rows, {TexKind::Word, brackets.at(name).second}}};
    }

    bool atEndOfTable() { return take(U"") && rest_.starts_with(U"\\end"); }

    Tex root() {
        const Tex index = take(U"[") ? row(']') : Tex();
        if (!index.isEmpty() && !take(U"]")) fail("a [ is never closed; add its ]");
        Tex tex{TexKind::Root, "", {argument("\\sqrt")}};
        return index.isEmpty() ? tex : Tex{TexKind::Row, "", {{TexKind::Scripts, "", {{}, {}, index}}, tex}};
    }

    Tex command() {
        const auto letters = static_cast<std::size_t>(std::ranges::find_if_not(rest_, isLatinLetter) - rest_.begin());
        const std::size_t length = std::min(std::max<std::size_t>(1, letters), rest_.size());
        const std::string name = toUtf8(rest_.substr(0, length));
        rest_.remove_prefix(length);
        const auto isAmong = [&](std::initializer_list<const char*> names) {
            return std::ranges::count(names, name) > 0;
        };
        if (isAmong({"frac", "tfrac", "dfrac"}))
            return {TexKind::Fraction, "", {argument("\\frac"), argument("\\frac")}};
        if (name == "sqrt") return root();
        if (name == "left") return fence();
        if (name == "begin") return table();
        if (isAmong({"text", "textrm", "textbf", "textit", "mbox"}))
            return {TexKind::Word, words(name), {}, name == "textbf"};
        if (name == "operatorname") {
            take(U"*");
            return {TexKind::Function, replaced(words(name), "\\,", " ")};
        }
        if (isAmong({"mathrm", "mathbf", "mathit", "mathsf", "mathcal", "mathbb", "boldsymbol", "bm"})) {
            Tex styled = argument("\\" + name);
            restyle(styled, name);
            return styled;
        }
        if (const auto found = namedSigns().find(name); found != namedSigns().end())
            return found->second.kind == TexKind::Accent
                       ? Tex{TexKind::Accent, found->second.text, {argument("\\" + name)}}
                       : found->second;
        if (const auto letter = greekLetter(name)) return signOf(*letter);
        std::vector<std::string> known = {"frac",  "sqrt", "text",  "alpha", "beta",   "gamma",
                                          "delta", "eta",  "theta", "kappa", "lambda", "sigma"};
        for (const auto& sign : namedSigns()) known.push_back(sign.first);
        fail(fmt::format(R"(\{} is no command that is set here; the nearest is \{})", abridged(name),
                         nearestWord(name, known)));
    }

    std::u32string text_;
    std::u32string_view rest_;
    int depth_ = 0;
};

}  // namespace

Tex parseTex(const std::string& source) {
    return TexReader(source).whole();
}

}  // namespace sodalab
