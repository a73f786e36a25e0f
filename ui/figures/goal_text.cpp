#include "ui/figures/goal_text.h"

#include <fmt/core.h>

#include "core/support/text.h"
#include "ui/figures/axes.h"
#include "ui/figures/markup.h"

namespace sodalab {
namespace {

std::string numberText(double value, int digits) {
    return value >= 1000 && value < 1e12 && value == std::floor(value) ? countText(value) : labelText(value, digits);
}

}  // namespace

std::string conditionHtml(const Condition& condition) {
    return fmt::format("{} {} {}", condition.label.empty() ? settingHtml(condition.name) : mathHtml(condition.label),
                       escapedHtml(condition.sign()), numberText(condition.bound, 10));
}

std::string valueText(const Condition& condition) {
    int digits = 3;
    while (digits < 8 && condition.value != condition.bound &&
           labelText(condition.value, digits) == labelText(condition.bound, digits))
        ++digits;
    return numberText(condition.value, digits);
}

std::string settingHtml(const Key& key, const Scenario* scenario) {
    const std::string symbol = mathHtml(symbolOf(key));
    std::string owner = key.owner;
    if (scenario != nullptr) {
        const std::vector<std::string> names = learnerNames(*scenario);
        const auto found = std::ranges::find(names, owner);
        if (found != names.end()) owner = learnerLabel(*scenario, found - names.begin());
    }
    return symbol + (owner.empty() ? "" : " of " + escapedHtml(abridged(owner, 24)));
}

}  // namespace sodalab
