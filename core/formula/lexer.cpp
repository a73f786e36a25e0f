#include "core/formula/lexer.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/formula/names.h"
#include "core/support/limits.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

constexpr std::u32string_view superscripts = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺";
constexpr std::string_view superscriptMeanings = "0123456789-+";

struct Spelling {
    std::u32string_view typed;
    std::string_view symbol;
};

// Longer spellings come first.
constexpr auto symbols = std::to_array<Spelling>({
    {U"**", "^"}, {U"<=", "<="}, {U">=", ">="}, {U"==", "=="}, {U"!=", "!="}, {U"&&", "and"}, {U":=", "="},
    {U"+", "+"},  {U"-", "-"},   {U"*", "*"},   {U"/", "/"},   {U"^", "^"},   {U"<", "<"},    {U">", ">"},
    {U"=", "="},  {U"(", "("},   {U")", ")"},   {U"[", "["},   {U"]", "]"},   {U"{", "{"},    {U"}", "}"},
    {U",", ","},  {U"|", "|"},   {U"≤", "<="},  {U"≥", ">="},  {U"≠", "!="},  {U"√", "√"},
});

// An empty symbol marks a command that only sets space or size.
constexpr auto latexSymbols = std::to_array<Spelling>({
    {U"cdot", "*"},        {U"times", "*"},    {U"div", "/"},   {U"le", "<="},   {U"leq", "<="}, {U"ge", ">="},
    {U"geq", ">="},        {U"ne", "!="},      {U"neq", "!="},  {U"lt", "<"},    {U"gt", ">"},   {U"frac", "frac"},
    {U"dfrac", "frac"},    {U"tfrac", "frac"}, {U"lvert", "|"}, {U"rvert", "|"}, {U"vert", "|"}, {U"land", "and"},
    {U"lor", "or"},        {U"neg", "not"},    {U"left", ""},   {U"right", ""},  {U"big", ""},   {U"Big", ""},
    {U"bigl", ""},         {U"bigr", ""},      {U"Bigl", ""},   {U"Bigr", ""},   {U"quad", ""},  {U"qquad", ""},
    {U"displaystyle", ""},
});

bool isOneOf(char32_t c, std::u32string_view set) {
    return set.find(c) != std::u32string_view::npos;
}

bool isDigit(char32_t c) {
    return c >= U'0' && c <= U'9';
}

bool isAsciiLetter(char32_t c) {
    return (c >= U'a' && c <= U'z') || (c >= U'A' && c <= U'Z');
}

bool isLetter(char32_t c) {
    return isAsciiLetter(c) || (c >= U'À' && c <= U'ɏ') || (c >= U'Ѐ' && c <= U'ӿ');
}

/// Look-alikes from PDFs and word processors, one for one so that columns stay true.
char32_t plainForm(char32_t c) {
    if (isOneOf(c, U"−–—‐‑")) return U'-';
    if (isOneOf(c, U"×·⋅∙∗•")) return U'*';
    if (isOneOf(c, U"÷⁄∕")) return U'/';
    if (isOneOf(c, U"\t\n\r$\u00A0\u202F\u205F\u2061\u2062\u3000\uFEFF") || (c >= 0x2000 && c <= 0x200B)) return U' ';
    if (c == U'ˆ') return U'^';
    if (c == U'∣') return U'|';
    if (c == U'ℎ') return U'h';
    if (c >= U'𝐴' && c <= U'𝑍') return c - U'𝐴' + U'A';
    if (c >= U'𝑎' && c <= U'𝑧') return c - U'𝑎' + U'a';
    if (c >= U'𝛼' && c <= U'𝜔') return c - U'𝛼' + U'α';
    if (c >= U'！' && c <= U'～') return c - U'！' + U'!';
    return c;
}

class Lexer {
public:
    explicit Lexer(std::u32string text) : text_(std::move(text)) {
        std::ranges::transform(text_, text_.begin(), plainForm);
    }

    std::vector<Token> run() {
        while (at_ < text_.size()) readOne();
        start_ = at_;
        add(Token::Kind::End, "");
        return std::move(tokens_);
    }

private:
    char32_t peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : 0; }
    Span span() const { return {static_cast<int>(start_) + 1, std::max(1, static_cast<int>(at_ - start_))}; }
    std::string taken() const { return toUtf8(std::u32string_view(text_).substr(start_, at_ - start_)); }

    bool take(std::u32string_view expected) {
        if (text_.compare(at_, expected.size(), expected) != 0) return false;
        at_ += expected.size();
        return true;
    }

    void add(Token::Kind kind, std::string_view text, double value = 0) {
        tokens_.push_back({kind, std::string(text), span(), afterSpace_, value});
        afterSpace_ = false;
    }

    void readOne() {
        start_ = at_;
        const char32_t c = peek();
        if (take(U" ")) {
            afterSpace_ = true;
        } else if (isDigit(c) || (c == U'.' && isDigit(peek(1)))) {
            readNumber();
        } else if (isLetter(c) || c == U'_') {
            for (const auto* module : {U"np.", U"numpy.", U"math.", U"jnp.", U"torch."}) take(module);
            addName(readNameCharacters());
        } else if (!greekName(c).empty()) {
            ++at_;
            addName(std::string(greekName(c)) + readIndex());
        } else if (isOneOf(c, superscripts)) {
            readSuperscript();
        } else if (take(U"\\")) {
            readLatexCommand();
        } else {
            readSymbol();
        }
    }

    void readNumber() {
        const auto skipDigits = [&] {
            while (isDigit(peek()) || peek() == U'.') ++at_;
        };
        skipDigits();
        const std::size_t sign = isOneOf(peek(1), U"+-") ? 1 : 0;
        if (isOneOf(peek(), U"eE") && isDigit(peek(1 + sign))) {
            at_ += 1 + sign;
            skipDigits();
        }
        addNumber(taken());
    }

    void addNumber(const std::string& digits) {
        const auto value = parseNumber(digits);
        if (!value) {
            throw FormulaError(span(), fmt::format("'{}' is not a number that can be held; write it like 0.5 or 2e-3, "
                                                   "with * between two numbers",
                                                   abridged(digits)));
        }
        add(Token::Kind::Number, digits, *value);
    }

    std::string readNameCharacters() {
        std::u32string name;
        for (bool inBraces = false;;) {
            const char32_t c = peek();
            if (!inBraces && take(U"_{")) {
                name += U'_';
                inBraces = true;
            } else if (c >= U'₀' && c <= U'₉') {
                name += text_[at_++] - U'₀' + U'0';
            } else if (c == U'ₜ') {
                name += U"_t";
                ++at_;
            } else if (isLetter(c) || isDigit(c) || c == U'_') {
                name += text_[at_++];
            } else {
                if (inBraces) take(U"}");
                break;
            }
        }
        return toUtf8(name);
    }

    /// A Greek letter is a whole name, so ωt is a product; only an index belongs to it.
    std::string readIndex() { return isLetter(peek()) ? "" : readNameCharacters(); }

    void addName(std::string name) {
        if (name.empty()) throw FormulaError(span(), "a name should follow the dot, as in np.sin(x)");
        // x_1, x₁ and x1 are one name.
        for (std::size_t i = name.size() - 1; i-- > 1;) {
            if (name[i] == '_' && isDigit(static_cast<unsigned char>(name[i + 1]))) name.erase(i, 1);
        }
        const std::string folded = lowerCase(name);
        const bool logic = folded == "and" || folded == "or" || folded == "not";
        add(logic ? Token::Kind::Symbol : Token::Kind::Name, logic ? folded : name);
    }

    void readSuperscript() {
        std::string digits;
        while (isOneOf(peek(), superscripts)) digits += superscriptMeanings[superscripts.find(text_[at_++])];
        add(Token::Kind::Symbol, "^");
        if (digits.starts_with('-')) add(Token::Kind::Symbol, "-");
        addNumber(digits.substr(digits.starts_with('-') ? 1 : 0));
    }

    void readLatexCommand() {
        if (isOneOf(peek(), U",;:! \\")) {
            ++at_;
            afterSpace_ = true;
            return;
        }
        if (isOneOf(peek(), U"{}()[]|")) return;  // the bracket itself is read next
        std::u32string command;
        while (isAsciiLetter(peek())) command += text_[at_++];
        const std::string name = toUtf8(command.starts_with(U"var") ? command.substr(3) : command);
        const auto* known = std::ranges::find(latexSymbols, command, &Spelling::typed);
        if (known != latexSymbols.end()) {
            if (!known->symbol.empty()) add(Token::Kind::Symbol, known->symbol);
        } else if ((name == "operatorname" || name == "mathrm" || name == "text") && take(U"{")) {
            const std::string inner = readNameCharacters();
            if (inner.empty() || !take(U"}")) throw FormulaError(span(), "write one name between these braces");
            addName(inner);
        } else if (greekLetter(name) || findFunction(name) != nullptr) {
            addName(name + (peek() == U'_' ? readNameCharacters() : ""));
            if (name == "sqrt" && peek() == U'[') throw FormulaError(span(), "write the n-th root of x as x^(1/n)");
        } else {
            throw FormulaError(span(), fmt::format("the LaTeX command '{}' is not known here; write it with plain "
                                                   "operators and functions",
                                                   abridged(taken())));
        }
    }

    void readSymbol() {
        for (const Spelling& spelling : symbols) {
            if (take(spelling.typed)) return add(Token::Kind::Symbol, spelling.symbol);
        }
        const char32_t c = text_[at_++];
        const char* cure = "remove it";
        if (c == U'%') cure = "write mod(a, b) for a remainder";
        if (c == U';') cure = "separate arguments with commas";
        if (c == U'?' || c == U':') cure = "write if(condition, a, b)";
        if (c == U'&' || c == U'!' || c == U'~') cure = "write and, or, not";
        if (c == U'.') cure = "write * for a product, and digits beside a decimal point";
        throw FormulaError(span(), fmt::format("'{}' (U+{:04X}) has no meaning in a formula; {}",
                                               c < U' ' ? "" : taken(), static_cast<unsigned>(c), cure));
    }

    std::u32string text_;
    std::size_t at_ = 0;
    std::size_t start_ = 0;
    bool afterSpace_ = false;
    std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> tokenise(std::string_view formula) {
    constexpr std::size_t mostBytesPerCharacter = 4;
    std::u32string text = toCodePoints(formula.substr(0, mostBytesPerCharacter * (limits::formulaCharacters + 1)));
    if (text.size() > limits::formulaCharacters) {
        throw FormulaError({static_cast<int>(limits::formulaCharacters) + 1, 1},
                           "the formula is past the limit of 20,000 characters; shorten it with named parts");
    }
    return Lexer(std::move(text)).run();
}

std::optional<std::string> canonicalName(std::string_view name) {
    try {
        const std::vector<Token> tokens = tokenise(name);
        if (tokens.size() == 2 && tokens[0].kind == Token::Kind::Name) return tokens[0].text;
        return std::nullopt;
    } catch (const FormulaError&) {
        return std::nullopt;
    }
}

}  // namespace sodalab
