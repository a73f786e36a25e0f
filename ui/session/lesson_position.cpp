#include "ui/session/lesson_position.h"
#include "core/document/lesson.h"
#include "ui/figures/views.h"

namespace sodalab {

Scenario LessonPosition::enter(Scenario whole, std::optional<std::size_t> wanted) {
    Scenario shown = wanted ? stepScenario(whole, *wanted) : whole;
    checkViews(shown);
    shown.origins = {};
    asCaptured = std::make_shared<const Scenario>(shown);
    lesson = wanted ? std::make_shared<const Scenario>(std::move(whole)) : nullptr;
    index = wanted.value_or(0);
    ++visit;
    return shown;
}

bool LessonPosition::isRewrittenIn(const Scenario& shown) const {
    return lesson && (shown.game != asCaptured->game || shown.data != asCaptured->data);
}

Scenario LessonPosition::wholeWith(const Scenario& shown) const {
    Scenario whole = lesson ? *lesson : shown;
    if (isRewrittenIn(shown)) captureStep(whole.steps[index], *lesson, shown);
    return whole;
}

}  // namespace sodalab
