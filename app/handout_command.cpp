#include "app/application.h"
#include "app/commands.h"
#include "app/input.h"
#include "app/interruption.h"
#include "app/terminal.h"
#include "ui/export/handout.h"

namespace sodalab {

void handoutCommand(const HandoutArguments& arguments) {
    OpenedScenario input = openInput({arguments.scenario.name, arguments.scenario.assignments, {}}, Faults::Refuse);
    std::vector<LessonStep>& steps = input.scenario.steps;
    if (arguments.scenario.step) steps = {steps[stepIndex(input.scenario, *arguments.scenario.step)]};
    checkTargets({arguments.file}, input);
    const auto forecast = warnOfLength(input.scenario, 0);
    const auto application = makeApplication(Display::None);
    const Interruption interruption;
    const ProgressLine progress;
    writeHandout(input.scenario, arguments.file, [](const std::function<void()>& draw) { draw(); },
                 {interruption.token(), 0, progress.job().progress});
}

}  // namespace sodalab
