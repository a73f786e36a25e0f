#include "app/input.h"
#include <fmt/core.h>
#include "app/terminal.h"
#include "core/document/lesson.h"
#include "core/scenario/edit.h"
#include "core/support/files.h"
#include "core/support/streams.h"
#include "ui/figures/views.h"
#include "ui/session/lesson_edits.h"

namespace sodalab {

std::size_t stepIndex(const Scenario& lesson, int number) {
    if (number >= 1 && number <= std::ssize(lesson.steps)) return static_cast<std::size_t>(number - 1);
    throw InputError(fmt::format("--step {}", number),
                     lesson.steps.empty()
                         ? "this scenario is no lesson; leave the flag out"
                         : fmt::format("the lesson has no such step; write one from 1 to {}", lesson.steps.size()));
}

OpenedScenario openInput(const ScenarioArgument& argument, Faults faults) {
    OpenedScenario opened =
        openScenario(argument.name, argument.step ? std::vector<std::string>() : argument.assignments);
    if (faults == Faults::Refuse && !opened.faults.empty()) throw InputError(opened.faults.front());
    for (const InputError& fault : opened.faults) printWarnings({fault.what()});
    if (!argument.step) return opened;
    opened.moment.reset();

    const std::size_t index = stepIndex(opened.scenario, *argument.step);
    if (const LessonStep& step = opened.scenario.steps[index]; !step.plays()) opened.moment = momentOf(step);
    opened.scenario = stepScenario(opened.scenario, index);
    for (const std::string& assignment : argument.assignments) {
        applyAssignment(opened.scenario, assignment);
        opened.inputs.addDataOf(opened.scenario);
    }
    loadData(opened.scenario);
    checkViews(opened.scenario);
    return opened;
}

std::shared_ptr<const Setup> warnOfLength(const Scenario& scenario, int threads) {
    if (!traitsOf(scenario).isSlow) return nullptr;
    auto setup = prepare(scenario);
    if (const std::string warning = warningOfLength(*setup, Job{{}, threads}.threadCount()); !warning.empty())
        printWarnings({warning});
    return setup;
}

void checkTargets(const std::vector<std::filesystem::path>& targets, const OpenedScenario& input) {
    InputFiles inputs = input.inputs;
    inputs.add(input.file);
    std::set<std::filesystem::path> named;
    std::error_code ignored;
    for (const std::filesystem::path& target : targets) {
        if (target.empty() || target == "-") continue;
        inputs.refuseAsTarget(target);
        if (isStream(target)) continue;
        if (!named
                 .insert(std::filesystem::weakly_canonical(std::filesystem::absolute(behindLinks(target), ignored),
                                                           ignored))
                 .second) {
            throw InputError(target.string(), "two outputs are named so; give each its own file");
        }
        const AtomicFile trial(target);
    }
}

}  // namespace sodalab
