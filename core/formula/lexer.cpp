#include "core/formula/lexer.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/formula/characters.h"
#include "core/formula/names.h"
#include "core/formula/pasted.h"
#include "core/support/limits.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

constexpr std::u32string_view superscripts = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺⁽⁾ˣʸᵗⁿᵃᵇᵏᵖ";
constexpr std::u32string_view superscriptMeanings = U"0123456789-+()xytnabkp";
constexpr std::u32string_view fractions = U"½⅓⅔¼¾⅕⅙⅛";
constexpr std::string_view fractionDigits = "1213231434151618";

struct Spelling {
    std::u32string_view typed;
    std::string_view symbol;  // "floor(" is a name and a bracket
};

// Longer spellings come first. The last few have a meaning only in what pasted.h translates.
constexpr auto symbolSpellings = std::to_array<Spelling>({
    {U"{,}", ","},    {U".'", "'"},  {U"**", "^"},    {U"<=", "<="}, {U">=", ">="}, {U"==", "=="}, {U"!=", "!="},
    {U"~=", "!="},    {U"<>", "!="}, {U"&&", "and"},  {U":=", "="},  {U".^", ".^"}, {U".*", ".*"}, {U"./", "/"},
    {U"//", "//"},    {U"+", "+"},   {U"-", "-"},     {U"*", "*"},   {U"/", "/"},   {U"^", "^"},   {U"<", "<"},
    {U">", ">"},      {U"=", "="},   {U"(", "("},     {U")", ")"},   {U"[", "["},   {U"]", "]"},   {U"{", "{"},
    {U"}", "}"},      {U",", ","},   {U"|", "|"},     {U"≤", "<="},  {U"≥", ">="},  {U"≠", "!="},  {U"√", "√"},
    {U"∛", "∛"},      {U"∜", "∜"},   {U"≔", "="},     {U"≜", "="},   {U"∧", "and"}, {U"∨", "or"},  {U"¬", "not"},
    {U"⌊", "floor("}, {U"⌋", ")"},   {U"⌈", "ceil("}, {U"⌉", ")"},   {U":", ":"},   {U";", ";"},   {U".", "."},
    {U"&", "&"},      {U"@", "@"},   {U"'", "'"},     {U"⊤", "⊤"},   {U"‖", "‖"},   {U"⊙", ".*"},  {U"⟨", "⟨"},
    {U"⟩", "⟩"},
});

// An empty symbol marks a command that only sets space or style.
constexpr auto latexSymbols = std::to_array<Spelling>({
    {U"cdot", "*"},        {U"times", "*"},     {U"ast", "*"},         {U"div", "/"},         {U"le", "<="},
    {U"leq", "<="},        {U"leqslant", "<="}, {U"ge", ">="},         {U"geq", ">="},        {U"geqslant", ">="},
    {U"ne", "!="},         {U"neq", "!="},      {U"lt", "<"},          {U"gt", ">"},          {U"coloneqq", "="},
    {U"triangleq", "="},   {U"frac", "frac"},   {U"dfrac", "frac"},    {U"tfrac", "frac"},    {U"cfrac", "frac"},
    {U"nicefrac", "frac"}, {U"vert", "|"},      {U"Vert", "‖"},        {U"lvert", "abs("},    {U"rvert", ")"},
    {U"lVert", "‖"},       {U"rVert", "‖"},     {U"lfloor", "floor("}, {U"rfloor", ")"},      {U"lceil", "ceil("},
    {U"rceil", ")"},       {U"lbrace", "{"},    {U"rbrace", "}"},      {U"lbrack", "["},      {U"rbrack", "]"},
    {U"land", "and"},      {U"wedge", "and"},   {U"lor", "or"},        {U"vee", "or"},        {U"neg", "not"},
    {U"lnot", "not"},      {U"quad", ""},       {U"qquad", ""},        {U"displaystyle", ""}, {U"textstyle", ""},
    {U"nonumber", ""},     {U"notag", ""},      {U"rm", ""},           {U"bf", ""},           {U"top", "⊤"},
    {U"intercal", "⊤"},    {U"prime", "⊤"},     {U"odot", ".*"},       {U"langle", "⟨"},      {U"rangle", "⟩"},
});

constexpr auto latexFonts =
    std::to_array<std::u32string_view>({U"operatorname", U"mathrm", U"mathit", U"mathbf", U"mathsf", U"mathcal",
                                        U"mathbb", U"boldsymbol", U"bm", U"text", U"textrm", U"textit", U"mbox"});

constexpr auto modules = std::to_array<std::u32string_view>(
    {U"np.", U"numpy.", U"math.", U"Math.", U"std::", U"jax.", U"jnp.", U"torch.", U"tf.", U"nn.", U"functional.",
     U"F.", U"sp.", U"sym.", U"sympy.", U"scipy.", U"special.", U"linalg."});

[[noreturn]] void refuseSymbol(Span span, std::u32string_view symbol) {
    const char32_t c = symbol.front();
    const char* cure = "remove it";
    if (c == U'%') cure = "write mod(a, b) for a remainder, and 0.05 for 5%";
    if (c == U'/') cure = "write floor(a/b)";
    if (c == U'∇') cure = "in a rule, write grad_x(x, y) or ∇_x F(x, y)";

    if (c == U';') cure = "separate arguments with commas, and write a matrix as [[1, 2], [3, 4]]";
    if (c == U'?' || c == U':') cure = "write if(condition, a, b)";
    if (c == U'&' || c == U'!' || c == U'~') cure = "write and, or, not";
    if (c == U'.') cure = "write * for a product, abs(x) for x.abs(), and digits beside a decimal point";
    if (c == 0xAD || c < U' ' || (c >= 0xE000 && c <= 0xF8FF) || c == 0xFFFD)
        cure = "a symbol was lost in copying, so type it anew";
    throw FormulaError(span, fmt::format("'{}' (U+{:04X}) has no meaning in a formula; {}",
                                         c < U' ' ? "" : toUtf8(symbol), static_cast<unsigned>(c), cure));
}

class Lexer {
public:
    /// Of text in plain forms.
    explicit Lexer(std::u32string text) : text_(std::move(text)), latex_(text_.find(U'\\') != std::u32string::npos) {}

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

    void addSymbol(std::string_view symbol) {
        const bool named = symbol.size() > 1 && symbol.ends_with('(');
        const bool dotted = symbol == ".*" || symbol == ".^";
        if (named) add(Token::Kind::Name, symbol.substr(0, symbol.size() - 1));
        add(Token::Kind::Symbol, named ? "(" : symbol.substr(dotted ? 1 : 0));
        tokens_.back().isDotted = dotted;
    }

    void skipSpaces() {
        while (peek() == U' ') ++at_;
    }

    char32_t peekPastSpaces() const { return peek(std::min(text_.find_first_not_of(U' ', at_), text_.size()) - at_); }

    void readOne() {
        start_ = at_;
        const char32_t c = peek();
        if (openCases_ > 0 && readCaseMark()) return;
        if (inMatrix_ && readMatrixMark()) return;
        if (take(U" ") || (latex_ && isOneOf(c, U"~&") && peek(1) != U'&' && take({&c, 1}))) {
            afterSpace_ = true;
        } else if (isDigit(c) || (c == U'.' && isDigit(peek(1)))) {
            readNumber();
        } else if (isTransposeAt(0)) {
            at_ += 2;
            addSymbol("'");
        } else if (isLetter(c) || c == U'_') {
            readName();
        } else if (!greekName(c).empty()) {
            ++at_;
            addName(std::string(greekName(c)) + readIndex());
        } else if (c >= U'₁' && c <= U'₉') {
            addName("_" + readNameCharacters());
        } else if (isOneOf(c, superscripts)) {
            readSuperscript();
        } else if (isOneOf(c, fractions)) {
            readFraction();
        } else if (takeGradient()) {
            addName(taken().find('y') == std::string::npos ? "grad_x" : "grad_y");
        } else if (take(U"\\")) {
            readLatexCommand();
        } else {
            readSymbol();
        }
    }

    /// ∇_x F before its bracket, as papers and the Algorithm tab write a rule's gradient.
    bool takeGradient() {
        if ((take(U"∇") || take(U"\\nabla")) && (take(U"_x") || take(U"_y") || take(U"_{x}") || take(U"_{y}"))) {
            skipSpaces();
            if (isOneOf(peek(), U"Ff")) ++at_;
            if (peek() == U'(') return true;
        }
        at_ = start_;
        return false;
    }

    /// NumPy's .T
    bool isTransposeAt(std::size_t ahead) const {
        return peek(ahead) == U'.' && peek(ahead + 1) == U'T' && !isLetter(peek(ahead + 2));
    }

    void readName() {
        while (std::ranges::any_of(modules, [&](std::u32string_view module) {
            return isAsciiLetter(peek(module.size())) && !isTransposeAt(module.size() - 1) && take(module);
        })) {
        }
        const bool inModule = at_ > start_;
        const std::string name = readNameCharacters();
        addName(inModule && name == "E" ? "e" : name);
    }

    void readNumber() {
        const auto skipDigits = [&] {
            // Python sets off thousands with _, and MATLAB has ./ and .* and .^
            while (isDigit(peek()) ||
                   (peek() == U'.' && !isOneOf(peek(1), U"/^") && (peek(1) != U'*' || peek(2) == U'*')) ||
                   (peek() == U'_' && isDigit(peek(1)) && isDigit(peek(2)) && isDigit(peek(3))))
                ++at_;
        };
        skipDigits();
        const std::size_t sign = isOneOf(peek(1), U"+-") ? 1 : 0;
        if (isOneOf(peek(), U"eE") && isDigit(peek(1 + sign))) {
            at_ += 1 + sign;
            skipDigits();
        }
        addNumber(replaced(taken(), "_", ""));
    }

    void readFraction() {
        const std::size_t index = 2 * fractions.find(text_[at_++]);
        addSymbol("(");
        addNumber(std::string(1, fractionDigits[index]));
        addSymbol("/");
        addNumber(std::string(1, fractionDigits[index + 1]));
        addSymbol(")");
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
            } else if (c == U'ﬁ' || c == U'ﬂ') {
                name += text_[at_++] == U'ﬁ' ? U"fi" : U"fl";
            } else if (take(U"\\_")) {
                name += U'_';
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
        // x_1, x₁ and x1 are one name.
        for (std::size_t i = name.size() - 1; i-- > 1;) {
            if (name[i] == '_' && isDigit(name[i + 1])) name.erase(i, 1);
        }
        const std::string folded = lowerCase(name);
        const bool logic = folded == "and" || folded == "or" || folded == "not";
        add(logic ? Token::Kind::Symbol : Token::Kind::Name, logic ? folded : name);
    }

    void readSuperscript() {
        std::u32string raised;
        while (isOneOf(peek(), superscripts)) raised += superscriptMeanings[superscripts.find(text_[at_++])];
        std::vector<Token> inner;
        try {
            inner = Lexer(raised).run();
        } catch (const FormulaError& error) {
            throw FormulaError(span(), error.problem());
        }
        inner.pop_back();
        const bool negative = inner.size() == 2 && inner[0].is("-") && inner[1].kind == Token::Kind::Number;
        const bool bare = negative || (inner.size() == 1 && inner[0].kind == Token::Kind::Number);
        addSymbol("^");
        if (!bare) addSymbol("(");
        for (const Token& token : inner) add(token.kind, token.text, token.value);
        if (!bare) addSymbol(")");
    }

    void dropLast(std::initializer_list<std::string_view> marks) {
        for (const std::string_view mark : marks) {
            if (!tokens_.empty() && tokens_.back().is(mark)) tokens_.pop_back();
        }
    }

    /// The rows of LaTeX's cases become "a if c else b".
    bool readCaseMark() {
        const bool condition = take(U"&");
        if (!condition && !take(U"\\\\")) return false;
        dropLast({",", ";"});
        addSymbol(condition ? "if" : "else");
        return true;
    }

    /// The cells and rows of LaTeX's matrices become those of [[a, b], [c, d]].
    bool readMatrixMark() {
        const bool endsRow = take(U"\\\\");
        if (!endsRow && !take(U"&")) return false;
        if (endsRow) addSymbol("]");
        addSymbol(",");
        if (endsRow) addSymbol("[");
        return true;
    }

    void readEnvironment(bool opens) {
        if (take(U"{pmatrix}") || take(U"{bmatrix}")) {
            inMatrix_ = afterSpace_ = opens;
            if (!opens && !tokens_.empty() && tokens_.back().is("[")) dropLast({"[", ",", "]"});  // an empty last row
            addSymbol(opens ? "[" : "]");
            return addSymbol(opens ? "[" : "]");
        }
        if (!take(U"{cases}") && !take(U"{dcases}"))
            throw FormulaError(span(), "this LaTeX environment is not known here; give only the formula inside it");
        if (!opens) dropLast({"else", ",", ".", "if"});
        openCases_ += opens ? 1 : -1;
        addSymbol(opens ? "(" : ")");
    }

    void readStyledName() {
        take(U"*");
        skipSpaces();
        if (!take(U"{")) return;  // the name itself is read next
        skipSpaces();
        take(U"\\");
        std::string name = readNameCharacters();
        skipSpaces();
        if (openCases_ > 0 && (take(U".") || take(U","))) skipSpaces();
        if (name.empty() || !take(U"}")) throw FormulaError(span(), "write one name between these braces");
        constexpr auto caseWords = std::to_array<std::string_view>({"if", "for", "when", "otherwise", "else"});
        if (openCases_ > 0 && std::ranges::count(caseWords, name) > 0) return;
        if (name == "1") return addNumber(name);  // an indicator, which then multiplies its condition
        addName(name + readLatexIndex());
    }

    /// In \omega_2x, the index is the 2 alone.
    std::string readLatexIndex() {
        if (peek() != U'_') return "";
        if (!isDigit(peek(1)) || isDigit(peek(2))) return readNameCharacters();
        at_ += 2;
        return {static_cast<char>(text_[at_ - 1])};
    }

    /// In \log_2x and \log_bx, the base ends before the x. One in braces is read as any group is.
    void readLogarithmBase() {
        addName("log");
        start_ = at_++;
        addSymbol("_");
        start_ = at_;
        while (isDigit(peek())) ++at_;
        if (at_ > start_) return addNumber(taken());
        if (!isLetter(peek())) return;
        ++at_;
        addName(taken());
    }

    /// \left and \bigl say which end a bar is, which nested bars do not show.
    bool readSize(std::u32string_view command) {
        const bool big = command.starts_with(U"big") || command.starts_with(U"Big");
        const bool left = command == U"left" || command == U"mleft" || (big && command.ends_with(U'l'));
        const bool right = command == U"right" || command == U"mright" || (big && command.ends_with(U'r'));
        if (big ? command.find_first_not_of(U"glr", 3) != std::u32string_view::npos : !left && !right) return false;
        if (!left && !right) return true;
        skipSpaces();
        if (take(U"\\|") || take(U"\\Vert")) {
            addSymbol("‖");
        } else if (take(U"|") || take(U"\\vert")) {
            addSymbol(left ? "abs(" : ")");
        } else if (!isDigit(peek(1))) {
            take(U".");
        }
        return true;
    }

    void readLatexCommand() {
        if (isOneOf(peek(), U",;:! \\") || at_ == text_.size()) {
            at_ = std::min(at_ + 1, text_.size());
            afterSpace_ = true;
            return;
        }
        if (take(U"|")) return addSymbol("‖");
        if (isOneOf(peek(), U"{}()[]")) return;  // the bracket itself is read next
        std::u32string command;
        while (isAsciiLetter(peek())) command += text_[at_++];
        if (readSize(command)) return;
        if (command == U"begin" || command == U"end") return readEnvironment(command == U"begin");
        if (std::ranges::count(latexFonts, command) > 0) return readStyledName();
        const std::string name = toUtf8(command.starts_with(U"var") ? command.substr(3) : command);
        const auto* known = std::ranges::find(latexSymbols, command, &Spelling::typed);
        if (known != latexSymbols.end()) {
            if (!known->symbol.empty()) addSymbol(known->symbol);
        } else if (name == "bmod" || name == "pmod") {
            throw FormulaError(span(), "write mod(a, b) for a remainder");
        } else if (name == "sqrt" && peekPastSpaces() == U'[') {
            addSymbol("ⁿ√");
        } else if (name == "log" && peek() == U'_') {
            readLogarithmBase();
        } else if (greekLetter(name) || findFunction(name) != nullptr) {
            addName(name + readLatexIndex());
        } else {
            throw FormulaError(span(), fmt::format("the LaTeX command '{}' is not known here; write it with plain "
                                                   "operators and functions",
                                                   abridged(taken())));
        }
    }

    void readSymbol() {
        for (const Spelling& spelling : symbolSpellings) {
            if (take(spelling.typed)) return addSymbol(spelling.symbol);
        }
        const char32_t c = text_[at_++];
        refuseSymbol(span(), {&c, 1});
    }

    std::u32string text_;
    std::size_t at_ = 0;
    std::size_t start_ = 0;
    bool latex_;
    bool afterSpace_ = false;
    int openCases_ = 0;
    bool inMatrix_ = false;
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
    blankSurroundings(text);
    std::vector<Token> tokens = Lexer(std::move(text)).run();
    translatePasted(tokens);
    for (const Token& token : tokens) {
        for (const char* untranslated : {":", ";", ".", "&", "//"}) {
            if (token.is(untranslated)) refuseSymbol(token.span, toCodePoints(untranslated));
        }
    }
    return tokens;
}

std::optional<std::string> canonicalName(std::string_view name) {
    if (name.size() > limits::formulaCharacters) return std::nullopt;
    std::u32string text = toCodePoints(name);
    std::ranges::transform(text, text.begin(), plainForm);
    try {
        const std::vector<Token> tokens = Lexer(std::move(text)).run();
        if (tokens.size() == 2 && tokens[0].kind == Token::Kind::Name) return tokens[0].text;
        return std::nullopt;
    } catch (const FormulaError&) {
        return std::nullopt;
    }
}

}  // namespace sodalab
