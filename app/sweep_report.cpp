#include "app/sweep_report.h"

#include <fmt/core.h>
#include <iostream>
#include <numeric>
#include "app/terminal.h"
#include "core/support/numbers.h"
#include "core/sweep/analysis.h"

namespace sodalab {

SweepReport::SweepReport(const SweepPlan& plan) : plan_(plan), tallies_(plan.learners.size()), alongOneAxis_(plan) {}

void SweepReport::add(std::size_t run, const std::vector<Outcome>& outcomes) {
    if (plan_.axes.size() == 1) alongOneAxis_.add(run, outcomes);
    warnings_.add(run, outcomes);
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
        Tally& tally = tallies_[i];
        const double value = plan_.measure.sign() * outcomes[i][plan_.columnOf(plan_.measure.key)];
        ++tally.byFate.at(static_cast<std::size_t>(outcomes[i].fate));
        if (plan_.measure.form == Measure::Form::Fate || !plan_.counts(outcomes[i].fate) ||
            !(value < tally.least || (value == tally.least && run < tally.bestRun)))
            continue;
        tally.least = value;
        tally.bestRun = run;
    }
}

void SweepReport::printMeans(const SweepSummary& summary) const {
    constexpr std::size_t mostRows = 40;
    if (plan_.points() > mostRows) return;
    std::vector<std::vector<std::string>> rows = {{plan_.axes[0].key.text}};
    for (const LearnerSpec& learner : plan_.scenario.learners) rows[0].push_back(learner.name);
    for (std::size_t point = 0; point < plan_.points(); ++point) {
        if (summary.front()[point].fate == Fate::Pending) continue;
        std::vector<std::string>& row = rows.emplace_back(1, roundedText(plan_.valueAt(point, 0), 6));
        for (const std::vector<PointSummary>& points : summary) {
            const PointSummary& at = points[point];
            const std::string value = std::isfinite(at.mean) ? roundedText(at.mean) : "";
            row.push_back(isSound(at.fate) ? roundedText(at.mean)
                                           : std::string(nameOf(at.fate)) + (value.empty() ? "" : " " + value));
        }
    }
    std::cout << fmt::format("{}{}\n", plan_.measure.key,
                             plan_.seeds > 1 ? fmt::format(", the mean of {} seeds", plan_.seeds) : "");
    printTable(rows, 1);
    std::cout << '\n';
}

void SweepReport::print() const {
    const bool oneAxis = plan_.axes.size() == 1;
    const SweepSummary summary = oneAxis ? alongOneAxis_.summary(plan_.measure) : SweepSummary();
    if (oneAxis) printMeans(summary);
    std::vector<std::vector<std::string>> rows = {{"learner", plan_.measure.sign() < 0 ? "best run" : "least run",
                                                   "its " + plan_.measure.key, "runs", "capped", "diverged",
                                                   "invalid"}};
    if (oneAxis) rows[0].insert(rows[0].end(), {"log-log slope", "theory's"});
    for (std::size_t i = 0; i < tallies_.size(); ++i) {
        const auto& [byFate, least, bestRun] = tallies_[i];
        const LearnerSpec& learner = plan_.scenario.learners[i];
        rows.push_back({learner.name, least < infinity ? plan_.labelOf(bestRun) : "–",
                        roundedText(plan_.measure.sign() * least),
                        std::to_string(std::reduce(byFate.begin(), byFate.end()))});
        for (const Fate fate : {Fate::Capped, Fate::Diverged, Fate::Invalid})
            rows.back().push_back(std::to_string(byFate.at(static_cast<std::size_t>(fate))));
        if (!oneAxis) continue;
        const std::optional<PowerLaw> fit = fitPowerLaw(plan_.axes[0], summary[i]);
        const std::optional<TheorySlope> theory = theorySlope(plan_.axes[0], plan_.measure, learner);
        rows.back().insert(rows.back().end(),
                           {fit ? fmt::format("{}{:.2f}", fit->isPoor ? "(a poor fit) " : "", fit->slope) : "–",
                            theory ? exactText(theory->slope) : "–"});
    }
    printTable(rows, 2);
}

}  // namespace sodalab
