#pragma once

#include <string>
#include <string_view>

#include "core/scenario/key.h"
#include "core/scenario/learner_edit.h"
#include "core/scenario/scenario.h"

namespace sodalab {

/// Sets one key: run.window, params.a, game.where.tilt, learner.eta_x, learner.NAME.eta_x, view.regret.log…
/// Throws an InputError at `place`, which later messages about the key name too.
void applySetting(Scenario& scenario, const Key& key, const Value& value, const std::string& place = "");

/// Applies a table of such keys, as a lesson's step or a pin holds them, and loads any data that they name. If they
/// change the game, the stated constants that they do not repeat go back to estimates (ruling 5).
void applySettings(Scenario& scenario, const Value& table, const std::string& place);

/// The value of the text KEY=VALUE of a --set flag, with its key. Throws InputError.
Value settingOf(std::string_view assignment);
void applyAssignment(Scenario& scenario, std::string_view assignment);

/// Text as a person types a value: 0.5, 0,5, auto, [1, 2] or 1, 2.
Value typedValue(std::string_view text);

/// Adds a parameter: a number, a vector, a matrix, or a table of value, min and max.
void defineParameter(Scenario& scenario, const std::string& name, const Value& value);
/// It does not search the earlier parts; validation finds a name that is given twice.
void definePart(Scenario& scenario, const std::string& name, const Value& value);
void defineColumn(Scenario& scenario, const std::string& name, Column values);

}  // namespace sodalab
