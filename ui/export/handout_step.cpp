#include "ui/export/handout_step.h"

#include <fmt/core.h>

#include "core/document/lesson.h"
#include "core/run/classical_run.h"
#include "core/scenario/edit.h"
#include "core/scenario/pins.h"
#include "core/support/text.h"
#include "ui/figures/goal_text.h"
#include "ui/figures/markup.h"
#include "ui/figures/pseudo_code.h"
#include "ui/figures/sweep_scene.h"
#include "ui/figures/views.h"
#include "ui/session/lesson_edits.h"

namespace sodalab {
namespace {

std::string codeWords(const PseudoCode& code) {
    std::string words;
    for (const CodeLine& line : code.lines) {
        const std::string text =
            line.rule != nullptr ? std::string(trimmed(line.rule->statement.text)) : plainOf(line.code);
        words += fmt::format("    {} {}{}{}\n", line.live ? "▸" : " ",
                             std::string(2 * static_cast<std::size_t>(line.depth), ' '), text,
                             line.numbers.empty() ? "" : "    " + plainOf(line.numbers));
    }
    return replaced(words, "&nbsp;", " ");
}

std::string theoremWords(const std::vector<TheoremCheck>& checks) {
    std::string words;
    for (const TheoremCheck& check : checks) {
        words += fmt::format("- **{}**: {}. Measured: {}.", check.theorem.name(), check.statement, check.finding);
        std::vector<std::string> failed;
        for (const Hypothesis& hypothesis : check.theorem.hypotheses) {
            if (hypothesis.verdict != Verdict::Holds) failed.push_back(hypothesis.text);
        }
        words += failed.empty() ? " All its hypotheses hold.\n"
                                : " Not guaranteed, since it needs: " + listOf(failed, "and") + ".\n";
    }
    return words;
}

}  // namespace

std::size_t stepsInHandout(const Scenario& lesson) {
    return std::max<std::size_t>(1, lesson.steps.size());
}

HandoutStep::HandoutStep(const Scenario& lesson, std::size_t number, const HandoutStep* earlier, const Job& job)
    : spec(lesson.steps.empty() ? LessonStep() : lesson.steps[number]), job_{job.stop} {
    const Scenario scenario = lesson.steps.empty() ? lesson : stepScenario(lesson, number);
    conditions_ = conditionsOf(spec, scenario);
    if (lesson.steps.empty()) {
        constexpr std::size_t mostSliders = 3;
        for (const Parameter& parameter : scenario.parameters) {
            if (!parameter.array && spec.sliders.size() < mostSliders)
                spec.sliders.push_back("params." + parameter.name);
        }
    }
    compute(scenario, earlier != nullptr ? earlier->run.get() : nullptr);
}

HandoutStep::HandoutStep(const HandoutStep& step, const std::string& key, double value)
    : spec(step.spec), job_(step.job_), conditions_(step.conditions_) {
    const Scenario& before = step.run->setup->scenario;
    Scenario moved = before;
    applySettings(moved, Value::ofTable().with(key, Value::ofNumber(value)), key);
    holdPins(moved, before);
    compute(moved, step.run.get());
}

void HandoutStep::compute(const Scenario& scenario, const Run* earlier) {
    Run whole = solve(scenario, job_, earlier, {.forPictures = true});
    const std::vector<std::string> views = viewsOnPage(*whole.setup);
    if (spec.panel == "theorems" ||
        std::ranges::any_of(views, [](const std::string& view) { return findView(view).drawsVariation; }))
        whole = withVariation(whole, Effort::Refined, job_);
    run = std::make_shared<const Run>(withClassical(whole, depthFor(*whole.setup, views), job_));
    moment = spec.plays() ? Moment{lastRoundPlayed(*run), infinity} : momentOf(spec);
    moment.round = std::min(moment.round, run->setup->rounds);
}

Page HandoutStep::page(Moment shown, QSize size) {
    const Scenario& scenario = run->setup->scenario;
    if (scenario.layout.explores) {
        SweepResults results(planForPicture(scenario));
        results.fill(job_);
        return sweepPage(scenario, buildSweepView(*run->setup, results));
    }
    Page page = pageFor(*run, {}, size, shown);
    page.heading.clear();
    page.caption = scenario.data.credit;
    for (const PageCell& cell : page.cells)
        showStep(page.views.emplace_back(buildView(*run, cell.view, shown.round, cache_, job_)),
                 spec.panel == "algorithm" && std::isfinite(shown.halfStep));
    return page;
}

std::string HandoutStep::words() const {
    std::vector<std::string> conditions;
    conditions.reserve(conditions_.size());
    for (const Condition& condition : conditions_) conditions.push_back(plainOf(conditionHtml(condition)));
    return spec.text + (conditions.empty() ? "" : "\n\n**Goal:** " + listOf(conditions, "and") + ".");
}

std::string HandoutStep::panelWords() {
    if (spec.panel != "algorithm" && spec.panel != "theorems") return "";
    const Inspection inspection = inspect(run, moment.round, cache_, job_);
    return spec.panel == "theorems" ? theoremWords(inspection.theorems)
                                    : codeWords(pseudoCode(inspection, moment.halfStep));
}

std::string HandoutStep::verdict() const {
    if (conditions_.empty()) return "";
    const GoalState state = judge(conditions_, spec.goalLearner, *run, job_);
    std::string text = state.isMet() ? "Goal met:" : "Goal not met:";
    for (const Condition& condition : state.conditions)
        text += fmt::format("  {} {} ({})", condition.holds() ? "✓" : "○", plainOf(conditionHtml(condition)),
                            valueText(condition));
    return text;
}

std::optional<GameText> HandoutStep::game() const {
    const Formula* formula = run->setup->problem->formula();
    return formula != nullptr ? std::optional(gameTextOf(*formula, run->setup->scenario)) : std::nullopt;
}

PictureFormat HandoutStep::format(int width) const {
    int plots = 0;
    for (const std::string& view : viewsOnPage(*run->setup)) plots += plotsIn(*run->setup, view);
    if (run->setup->scenario.layout.explores) plots = 1;
    const double shape = plots == 2 ? 0.5 : (plots > 4 ? 0.8 : 0.66);
    return {{width, static_cast<int>(shape * width)}, 96, width / (plots > 4 ? 115.0 : 82.0)};
}

}  // namespace sodalab
