#pragma once

#include "core/document/goal.h"
#include "core/scenario/key.h"

namespace sodalab {

/// "regret < 0.5", in HTML.
std::string conditionHtml(const Condition& condition);
/// The judged value, with enough digits to tell it from the bound.
std::string valueText(const Condition& condition);

/// A setting as menus and legends name it, in HTML: "η<sub>x</sub> of SODA".
std::string settingHtml(const Key& key, const Scenario* scenario = nullptr);

}  // namespace sodalab
