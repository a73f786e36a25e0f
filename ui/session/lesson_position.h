#pragma once

#include "core/scenario/scenario.h"

namespace sodalab {

/// Where in a lesson the window is. In a step it shows the step's scenario, and the lesson waits here.
struct LessonPosition {
    std::optional<std::size_t> step() const { return lesson ? std::optional(index) : std::nullopt; }
    /// Returns the scenario to show: the step's, or with no step the lesson's own. Throws InputError.
    Scenario enter(Scenario whole, std::optional<std::size_t> wanted);
    /// Whether the step's game or data has been rewritten. Unlike a moved slider, that is work to be saved.
    bool isRewrittenIn(const Scenario& shown) const;
    /// What saving would write.
    Scenario wholeWith(const Scenario& shown) const;

    std::shared_ptr<const Scenario> lesson;  // null outside a step
    std::size_t index = 0;
    std::shared_ptr<const Scenario> asCaptured;  // the step's scenario, when it was entered or last captured
    int visit = 0;                               // counts the steps entered
};

}  // namespace sodalab
