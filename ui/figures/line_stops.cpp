#include "ui/figures/line_stops.h"

namespace sodalab {

std::vector<LineStop> lineStopsOf(const LearnerPlan& plan) {
    constexpr double hair = 1.0 / 1024;
    if (!plan.rule.program) return {};
    const std::vector<RuleLine>& lines = plan.rule.program->lines;
    std::vector<LineStop> stops;
    std::size_t first = 0;  // the stops at which the first half-step ends, and the second
    std::size_t second = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (lines[i].statement.block != ruleTexts[2].key) continue;
        for (const auto& name : lines[i].statement.names) {
            if (name.first == "x" || (name.first == "y" && plan.movesAtOnce())) first = stops.size();
            if (name.first == "y") second = stops.size();
        }
        stops.push_back({0, i});
    }
    if (plan.options.steps == 0) stops.push_back({0, lines.size()});
    if (second <= first) second = stops.size() - 1;
    for (std::size_t i = 0; i < stops.size(); ++i) {
        const auto hairs = [](std::size_t count) { return hair * static_cast<double>(count); };
        stops[i].halfStep =
            i >= second ? 2 - hairs(stops.size() - 1 - i) : (i >= first ? 1 + hairs(i - first) : hairs(i + 1));
    }
    return stops;
}

}  // namespace sodalab
