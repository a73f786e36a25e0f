#include "core/formula/names.h"

#include <algorithm>
#include <array>

#include "core/support/text.h"

namespace sodalab {
namespace {

constexpr auto functions = std::to_array<Function>({
    {"sin", Op::Sin},
    {"cos", Op::Cos},
    {"tan", Op::Tan},
    {"asin", Op::Asin},
    {"acos", Op::Acos},
    {"atan", Op::Atan},
    {"atan2", Op::Atan2, 2},
    {"sinh", Op::Sinh},
    {"cosh", Op::Cosh},
    {"tanh", Op::Tanh},
    {"exp", Op::Exp},
    {"log", Op::Log},
    {"log2", Op::Log2},
    {"log10", Op::Log10},
    {"log1p", Op::Log1p},
    {"sqrt", Op::Sqrt},
    {"abs", Op::Abs},
    {"sign", Op::Sign},
    {"floor", Op::Floor},
    {"ceil", Op::Ceil},
    {"min", Op::Min, 2, Function::Kind::Fold},
    {"max", Op::Max, 2, Function::Kind::Fold},
    {"mod", Op::Mod, 2},
    {"pow", Op::Power, 2},
    {"sigmoid", Op::Sigmoid},
    {"softplus", Op::Softplus},
    {"if", Op::If, 3},
    {"square", Op::Source, 1, Function::Kind::Composite},
    {"rational", Op::Source, 2, Function::Kind::Composite},
    {"relu", Op::Source, 1, Function::Kind::Composite},
    {"clip", Op::Source, 3, Function::Kind::Composite},
    {"heaviside", Op::Source, 1, Function::Kind::Composite},
    {"sec", Op::Source, 1, Function::Kind::Composite},
    {"csc", Op::Source, 1, Function::Kind::Composite},
    {"cot", Op::Source, 1, Function::Kind::Composite},
    {"hypot", Op::Source, 2, Function::Kind::Composite},
    {"cbrt", Op::Source, 1, Function::Kind::Composite},
    {"nthroot", Op::Source, 2, Function::Kind::Composite},
    {"sum", Op::Sum, 1, Function::Kind::Reduction},
    {"mean", Op::Sum, 1, Function::Kind::Reduction},
    {"norm", Op::Norm, 1, Function::Kind::Reduction},
    {"logsumexp", Op::LogSumExp, 1, Function::Kind::Reduction},
    {"softmax", Op::Softmax, 1, Function::Kind::Reduction},
    {"dot", Op::Dot, 2, Function::Kind::Reduction},
    {"grad_x", Op::External, 2, Function::Kind::OfRule},
    {"grad_y", Op::External, 2, Function::Kind::OfRule},
    {"hess_xx", Op::External, 2, Function::Kind::OfRule},
    {"hess_xy", Op::External, 2, Function::Kind::OfRule},
    {"hess_yx", Op::External, 2, Function::Kind::OfRule},
    {"hess_yy", Op::External, 2, Function::Kind::OfRule},
    {"proj_x", Op::External, 1, Function::Kind::OfRule},
    {"proj_y", Op::External, 1, Function::Kind::OfRule},
    {"solve", Op::External, 2, Function::Kind::OfRule},
    {"lag", Op::Source, 2, Function::Kind::Lag},
    {"rand", Op::Source, 1, Function::Kind::Rand},
    {"randn", Op::Source, 1, Function::Kind::Randn},
    {"randsign", Op::Source, 1, Function::Kind::Randsign},
});

struct Alias {
    std::string_view name, meaning;
    bool yields = false;
};

constexpr auto aliases = std::to_array<Alias>({
    {"ln", "log"},          {"arcsin", "asin"},        {"arccos", "acos"},      {"arctan", "atan"},
    {"arctan2", "atan2"},   {"fabs", "abs"},           {"absolute", "abs"},     {"sgn", "sign"},
    {"minimum", "min"},     {"maximum", "max"},        {"power", "pow"},        {"where", "if"},
    {"ifelse", "if", true}, {"ceiling", "ceil", true}, {"clamp", "clip", true}, {"expit", "sigmoid", true},
    {"fmin", "min", true},  {"fmax", "max", true},     {"pmin", "min", true},   {"pmax", "max", true},
});

struct Greek {
    char32_t letter;
    std::string_view name;
};

// A name's first letter here is the one that is shown; the later ones are variant forms.
constexpr auto greek = std::to_array<Greek>({
    {U'α', "alpha"},   {U'β', "beta"},    {U'γ', "gamma"},  {U'δ', "delta"}, {U'ε', "epsilon"}, {U'ζ', "zeta"},
    {U'η', "eta"},     {U'θ', "theta"},   {U'ι', "iota"},   {U'κ', "kappa"}, {U'λ', "lambda"},  {U'μ', "mu"},
    {U'ν', "nu"},      {U'ξ', "xi"},      {U'π', "pi"},     {U'ρ', "rho"},   {U'σ', "sigma"},   {U'τ', "tau"},
    {U'υ', "upsilon"}, {U'φ', "phi"},     {U'χ', "chi"},    {U'ψ', "psi"},   {U'ω', "omega"},   {U'Γ', "Gamma"},
    {U'Δ', "Delta"},   {U'Θ', "Theta"},   {U'Λ', "Lambda"}, {U'Σ', "Sigma"}, {U'Φ', "Phi"},     {U'Ψ', "Psi"},
    {U'Ω', "Omega"},   {U'ϵ', "epsilon"}, {U'ϕ', "phi"},    {U'ϑ', "theta"}, {U'µ', "mu"},      {U'ℓ', "ell"},
});

}  // namespace

const Function* findFunction(std::string_view name) {
    std::string folded = lowerCase(name);
    if (const auto* alias = std::ranges::find(aliases, folded, &Alias::name); alias != aliases.end()) {
        folded = alias->meaning;
    }
    const auto* found = std::ranges::find(functions, folded, &Function::name);
    return found == functions.end() ? nullptr : found;
}

std::vector<std::string> functionNames() {
    std::vector<std::string> names;
    names.reserve(functions.size());
    for (const Function& function : functions) names.emplace_back(function.name);
    return names;
}

bool yieldsToUserNames(std::string_view name) {
    const auto* alias = std::ranges::find(aliases, lowerCase(name), &Alias::name);
    if (alias != aliases.end()) return alias->yields;
    const Function* function = findFunction(name);
    return function != nullptr &&
           (function->kind == Function::Kind::Composite || function->kind == Function::Kind::Reduction ||
            function->kind == Function::Kind::OfRule);
}

std::string_view greekName(char32_t letter) {
    const auto* found = std::ranges::find(greek, letter, &Greek::letter);
    return found == greek.end() ? "" : found->name;
}

std::optional<char32_t> greekLetter(std::string_view name) {
    const auto* found = std::ranges::find(greek, name, &Greek::name);
    return found == greek.end() ? std::nullopt : std::optional(found->letter);
}

bool isReservedName(std::string_view name) {
    constexpr auto reserved =
        std::to_array<std::string_view>({"x", "x1", "x2", "y", "y1", "y2", "t", "pi", "e", "and", "or", "not"});
    return std::ranges::find(reserved, name) != reserved.end();
}

int coordinateNumber(std::string_view name) {
    constexpr std::size_t longest = 7;
    const bool numbered = name.size() > 1 && name.size() <= longest && (name[0] == 'x' || name[0] == 'y') &&
                          name[1] != '0' && std::ranges::all_of(name.substr(1), [](char c) { return isDigit(c); });
    return numbered ? std::stoi(std::string(name.substr(1))) : 0;
}

}  // namespace sodalab
