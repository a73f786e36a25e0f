#include "ui/session/game_edits.h"

#include <fmt/core.h>

#include "core/formula/lexer.h"
#include "core/formula/names.h"
#include "core/scenario/binding.h"
#include "core/support/limits.h"
#include "core/support/numbers.h"

namespace sodalab {
namespace {

void resizeStarts(Scenario& scenario, std::vector<double> RunSpec::*shared, std::vector<double> LearnerSpec::*own,
                  std::size_t dimensions) {
    const auto fit = [&](std::vector<double>& start) {
        if (!start.empty()) start.resize(dimensions, double{start.front()});
    };
    fit(scenario.run.*shared);
    for (LearnerSpec& learner : scenario.learners) fit(learner.*own);
}

}  // namespace

void fitDimensions(Scenario& scenario) {
    const std::set<std::string> used = bindGame(scenario, true).formula.usedNames;
    const auto dimensionsOf = [&](const std::string& player, std::size_t now) -> std::size_t {
        if (used.contains(player + "2")) return 2;
        if (used.contains(player)) return 1;
        return used.contains(player + "1") ? std::max<std::size_t>(now, 1) : now;
    };
    GameSpec& game = scenario.game;
    const std::size_t x = dimensionsOf("x", game.xRange.size());
    const std::size_t y = dimensionsOf("y", game.ySet.bounds().size());
    game.xRange.resize(x, Interval(game.xRange.front()));
    if (y != game.ySet.bounds().size()) {
        Box sides = game.ySet.bounds();
        sides.resize(y, sides.empty() ? Interval{-1, 1} : sides.front());
        const bool ball = game.ySet.shape() == Set::Shape::Ball;
        game.ySet = Set::box(sides);
        if (ball) reshapeY(scenario, Set::Shape::Ball);
    }
    resizeStarts(scenario, &RunSpec::x0, &LearnerSpec::x0, x);
    resizeStarts(scenario, &RunSpec::y0, &LearnerSpec::y0, y);
}

void reshapeY(Scenario& scenario, Set::Shape shape) {
    Set& set = scenario.game.ySet;
    const Box sides = set.bounds().empty() ? Box{{-1, 1}} : set.bounds();
    if (shape == Set::Shape::None) {
        set = {};
        resizeStarts(scenario, &RunSpec::y0, &LearnerSpec::y0, 0);
    } else {
        set = shape == Set::Shape::Ball ? Set::ball(Set::box(sides).wholeCentre(), sides.front().width() / 2)
                                        : Set::box(sides);
    }
}

void removeLearner(Scenario& scenario, std::size_t index) {
    const std::vector<std::string> before = learnerNames(scenario);
    scenario.learners.erase(scenario.learners.begin() + static_cast<std::ptrdiff_t>(index));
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
    scenario.game.xRange = {{(std::floor(low / scale) - 1) * scale, (std::ceil(high / scale) + 1) * scale}};
    scenario.game.ySet = Set::box({{-scale / 2, scale / 2}});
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
    for (const Algorithm& algorithm : algorithms()) {
        if (algorithm.takes(Knob::Steps)) continue;
        LearnerSpec& learner = scenario.learners.emplace_back();
        learner.algorithm = &algorithm;
        if (algorithm.takes(Knob::Noise)) learner.sigma = scenario.run.delta;
    }
    return scenario;
}

}  // namespace sodalab
