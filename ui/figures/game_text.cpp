#include "ui/figures/game_text.h"

#include <algorithm>

namespace sodalab {
namespace {

class Stiller {
public:
    Stiller(const Formula& formula, const Scenario& scenario, GameText& text)
        : formula_(formula), scenario_(scenario), text_(text) {}

    Syntax still(Syntax syntax) {
        if (syntax.kind == Syntax::Kind::Name && formula_.parts.contains(syntax.name)) {
            if (!parts.contains(syntax.name)) parts.emplace(syntax.name, still(formula_.parts.at(syntax.name)));
            return parts.at(syntax.name).kind == Syntax::Kind::Name ? parts.at(syntax.name) : syntax;
        }
        for (std::size_t i = syntax.operands.size();
             text_.standsStill && syntax.kind == Syntax::Kind::Sum && i-- > 1;) {
            if (!isSwitchedOff(syntax.operands[i])) continue;
            syntax.operands.erase(syntax.operands.begin() + static_cast<std::ptrdiff_t>(i));
            syntax.links.erase(syntax.links.begin() + static_cast<std::ptrdiff_t>(i - 1));
        }
        for (Syntax& operand : syntax.operands) operand = still(std::move(operand));
        return syntax.kind == Syntax::Kind::Sum && syntax.operands.size() == 1 ? Syntax(syntax.operands[0]) : syntax;
    }

    std::map<std::string, Syntax> parts;

private:
    bool isSwitchedOff(const Syntax& term) {
        if (term.kind != Syntax::Kind::Product || !mentions(term, "t") || term.operands[0].kind != Syntax::Kind::Name)
            return false;
        const auto factor = std::ranges::find(scenario_.parameters, term.operands[0].name, &Parameter::name);
        if (factor == scenario_.parameters.end() || factor->array || factor->value != 0) return false;
        if (std::ranges::count(text_.zeroes, factor->name) == 0) text_.zeroes.push_back(factor->name);
        return true;
    }

    const Formula& formula_;
    const Scenario& scenario_;
    GameText& text_;
};

}  // namespace

GameText gameTextOf(const Formula& formula, const Scenario& scenario) {
    GameText text{.f = formula.syntax, .standsStill = formula.standsStill};
    Stiller stiller(formula, scenario, text);
    const Syntax still = stiller.still(formula.syntax);
    const bool isChanged = !text.zeroes.empty();
    if (isChanged) text.f = still;
    for (const NamedPart& part : scenario.game.parts) {
        const auto found = stiller.parts.find(part.name);
        if (found != stiller.parts.end() && (!isChanged || found->second.kind != Syntax::Kind::Name))
            text.parts.emplace_back(part.name, isChanged ? found->second : formula.parts.at(part.name));
    }
    return text;
}

bool mentions(const Syntax& syntax, const std::string& name) {
    return (syntax.kind == Syntax::Kind::Name && syntax.name == name) ||
           std::ranges::any_of(syntax.operands, [&](const Syntax& operand) { return mentions(operand, name); });
}

}  // namespace sodalab
