#include "ui/figures/classical_figure.h"
#include "ui/figures/views.h"

namespace sodalab {
namespace {

std::vector<Figure> drawClassical(const Scene& scene) {
    const auto* column = std::ranges::find(classicalColumns, scene.spec.show, &ClassicalColumn::key);
    return {column == classicalColumns.end() ? allRegretsFigure(scene) : classicalFigure(scene, *column)};
}

}  // namespace

View classicalView() {
    std::vector<ViewChoice> choices = {{"all", "One learner's regrets, beside the local one"}};
    for (const ClassicalColumn& column : classicalColumns)
        choices.push_back({column.key, std::string("The ") + column.label});
    return {.name = "classical",
            .label = "Classical regrets",
            .summary = "the duality gap, each player's regret and the NE-regrets",
            .needs = &Traits::hasLandscape,
            .choices = std::move(choices),
            .draw = drawClassical,
            .depth = [](const Setup& /*setup*/, const std::string& show) {
                return show == classicalColumns[0].key ? Depth::Gap : Depth::All;
            }};
}

}  // namespace sodalab
