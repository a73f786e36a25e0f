#pragma once

#include "core/scenario/key.h"
#include "core/scenario/settings.h"

namespace sodalab {

/// These throw an InputError with no place.

/// Throws unless the learner has this setting.
void applyLearnerSetting(const Scenario& scenario, LearnerSpec& learner, const std::string& key, const Value& value);
/// The entries of a learner's table, with those first that decide which others it may have.
std::vector<Value> inOrderOfReading(const Value& table);
void setLearners(Scenario& scenario, const Value& list);
void setOnLearners(Scenario& scenario, const Key& key, const Value& value, const std::string& place);

/// The learners that a key such as learner.eta_x or learner.NAME.eta_x reaches, and that have the setting. Throws if
/// there is none.
std::vector<std::size_t> learnersReachedBy(const Scenario& scenario, const Key& key);
/// The setting as the first of those has it.
Setting<LearnerSpec> settingReachedBy(const Scenario& scenario, const Key& key);

/// Where a view names its learner in another letter case, it gets the learner's own spelling.
void matchLearnersOfViews(Scenario& scenario);

/// What its slider shows: for a parameter that the learner leaves alone, its method's value.
Value shownValue(const Setting<LearnerSpec>& setting, const LearnerSpec& learner);

}  // namespace sodalab
