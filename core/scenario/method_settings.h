#pragma once

#include "core/scenario/settings.h"

namespace sodalab {

/// The keys of a [method.NAME] table, but for params.
const std::vector<Setting<MethodSpec>>& methodSettings();

/// One of those, or params, or params.NAME. Throws an InputError with no place.
void setOnMethod(MethodSpec& spec, const std::string& key, const Value& value);
Value valueOf(const MethodParameter& parameter);
Value valueOf(const MethodSpec& spec);

/// A key under method.NAME, or that whole: a table, or "unset". A shipped method is copied into the scenario first.
/// Throws an InputError with no place.
void setMethodKey(Scenario& scenario, const Key& key, const Value& value);
/// Adds it, or replaces the one of its name, also for the learners that follow it.
void putMethod(Scenario& scenario, MethodSpec spec);

/// The slider and the key of one of the learner's parameters.
Setting<LearnerSpec> parameterSetting(const Algorithm& algorithm, const MethodParameter& parameter);

}  // namespace sodalab
