#include "ui/session/game_edits.h"

#include <fmt/core.h>

#include "core/formula/lexer.h"
#include "core/formula/names.h"
#include "core/scenario/binding.h"
#include "core/scenario/colours.h"
#include "core/scenario/key.h"
#include "core/support/limits.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

namespace sodalab {

void removeLearner(Scenario& scenario, std::size_t index) {
    const std::vector<std::string> before = learnerNames(scenario);
    std::vector<Colour> colours = learnerColours(scenario);
    scenario.pinColours = ghostColours(scenario);
    colours.erase(colours.begin() + static_cast<std::ptrdiff_t>(index));
    scenario.learners.erase(scenario.learners.begin() + static_cast<std::ptrdiff_t>(index));
    keepLearnerColours(scenario, colours);
    // Views and lessons know a learner by name, so the others keep theirs.
    const std::vector<std::string> after = learnerNames(scenario);
    for (std::size_t i = index; i < after.size(); ++i) {
        if (after[i] != before[i + 1]) scenario.learners[i].name = before[i + 1];
    }
    for (auto& view : scenario.views) {
        if (view.second.learner == before[index]) view.second.learner.clear();
    }
}

Scenario trackingScenario(const std::filesystem::path& file, const std::shared_ptr<const DataFile>& table,
                          const std::string& header, const TableOptions& options) {
    const TableLayout layout = table->seriesLayout({header}, options);
    const DataFile::Reading reading = table->column(layout, header, options);
    const auto [low, high] = std::ranges::minmax(*reading.values);
    const double scale = roundedTo(high > low ? (high - low) / 4 : 1, 2);
    std::string name = canonicalName(header).value_or("x");
    if (isReservedName(name) || findFunction(name) != nullptr) name = "level";
    std::string s = "s";  // a parameter must not share a column's name
    for (int n = 1; std::ranges::count(layout.headers, s, foldedHeader) > 0; ++n)
        s = n == 1 ? "scale" : fmt::format("scale{}", n);

    Scenario scenario;
    scenario.title = fmt::format("Robust tracking of {}", header);
    scenario.notes = fmt::format("x tracks the column while y shifts the reading against it. {} sets the scale.", s);
    // In units of s this is the same game for any column; the factor s² keeps the curvatures and so the steps near 1.
    scenario.game.f = fmt::format("{1}^2*log(1 + ((x + y - {0})/{1})^2) - 4y^2", name, s);
    scenario.game.x.range = {{(std::floor(low / scale) - 1) * scale, (std::ceil(high / scale) + 1) * scale}};
    scenario.game.y.given = Set::box({{-scale / 2, scale / 2}});
    scenario.parameters = {{s, scale, scale / 4, scale * 4}};
    scenario.data.file = file;
    scenario.data.table = table;
    scenario.data.columns[name] = header;
    scenario.data.options = options;
    if (reading.filledIn == 0) scenario.data.options.missing = Missing::Error;
    if (reading.values->size() == limits::rounds) scenario.run.rounds = limits::rounds;
    scenario.run.delta = roundedTo(scale / 8, 2);
    scenario.run.x0 = {reading.values->front()};
    scenario.learners.clear();
    for (const AlgorithmRef& algorithm : algorithms()) {
        if (algorithm->takes(Knob::Steps)) continue;
        LearnerSpec& learner = scenario.learners.emplace_back();
        learner.follow(algorithm);
        if (algorithm->takes(Knob::Noise)) learner.sigma = scenario.run.delta;
    }
    return scenario;
}

}  // namespace sodalab
