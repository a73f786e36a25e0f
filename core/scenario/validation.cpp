#include "core/scenario/validation.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/support/limits.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

void checkStart(const Scenario& s, const std::string& prefix, const std::vector<double>& x0,
                const std::vector<double>& y0) {
    const auto check = [&](char player, const std::vector<double>& start, std::size_t dimensions) {
        if (start.empty() || start.size() == dimensions || dimensions == 0) return;
        refuse(s, prefix + player + "0",
               fmt::format("{} has {} here; write {}", player, dimensions == 1 ? "one dimension" : "two dimensions",
                           dimensions == 1 ? "one number" : "two numbers, as in [1, 0.5]"));
    };
    check('x', x0, s.game.xRange.size());
    check('y', y0, s.game.ySet.bounds().size());
}

void checkLearners(const Scenario& s) {
    if (s.learners.empty()) refuse(s, "learner", "the list is empty; add a learner, or remove the key to get one SODA");
    if (s.learners.size() > limits::learners) {
        refuse(s, "learner", fmt::format("{} learners are past the limit of 16; remove some", s.learners.size()));
    }
    const std::vector<std::string> names = learnerNames(s);
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string prefix = fmt::format("learner {}, ", i + 1);
        checkStart(s, prefix, s.learners[i].x0, s.learners[i].y0);
        if (std::ranges::find(names, names[i]) != names.begin() + static_cast<std::ptrdiff_t>(i)) {
            refuse(s, prefix + "name", fmt::format("two learners are named '{}'; rename one", abridged(names[i])));
        }
    }
    for (const auto& [view, spec] : s.views) {
        if (spec.learner.empty() || std::ranges::count(names, spec.learner) > 0) continue;
        refuse(s, "view." + view + ".learner",
               fmt::format("there is no learner '{}'; write {}", abridged(spec.learner), listOf(names)));
    }
}

void checkNames(const Scenario& s) {
    std::set<std::string> names;
    const auto claim = [&](const std::string& table, const std::string& name) {
        if (names.insert(name).second) return;
        refuse(s, table + name,
               fmt::format("'{}' is defined twice among parameters, parts and columns; rename one", name));
    };
    for (const Parameter& parameter : s.parameters) claim("params.", parameter.name);
    for (const NamedPart& part : s.game.parts) claim("game.where.", part.name);
    for (const auto& column : s.data.columns) claim("data.columns.", column.first);
    for (const auto& column : s.data.values) claim("data.values.", column.first);
    if (!s.data.columns.empty() && !s.data.table && s.data.file.empty()) {
        refuse(s, "data.columns", "these name the headers of a file, and there is none; add data.file");
    }
}

}  // namespace

void validate(const Scenario& scenario) {
    checkStart(scenario, "run.", scenario.run.x0, scenario.run.y0);
    checkLearners(scenario);
    checkNames(scenario);
}

}  // namespace sodalab
