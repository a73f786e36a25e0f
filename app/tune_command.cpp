#include <fmt/core.h>
#include <iostream>

#include "app/commands.h"
#include "app/input.h"
#include "app/terminal.h"
#include "core/document/saving.h"
#include "core/scenario/edit.h"
#include "core/support/numbers.h"
#include "core/sweep/tuning.h"

namespace sodalab {

void tuneCommand(const TuneArguments& arguments) {
    const OpenedScenario input = openInput(arguments.scenario);
    checkTargets({arguments.file}, input);
    Scenario asked = input.scenario;
    if (!arguments.measure.empty()) applySetting(asked, "sweep.measure", Value::ofText(arguments.measure), "--measure");
    if (const Measure measure = measureOf(asked); !measure.isFilled)
        refuse(asked, "sweep.measure", fmt::format("this scenario has no {}; choose another measure", measure.key));
    const ProgressLine progress(arguments.threads);
    const auto setup = prepare(asked, progress.job());

    Scenario tuned = input.scenario;
    std::vector<std::vector<std::string>> rows = {{"learner", "tuned for", "settings", "before", "after"}};
    std::vector<std::string> warnings;
    progress.job().begin("tuning", std::ssize(setup->plans));
    for (std::size_t i = 0; i < setup->plans.size(); ++i, progress.job().advance()) {
        const std::optional<Tuned> found = tuneLearner(*setup, i, progress.job());
        if (!found) {
            warnings.push_back(setup->names[i] +
                               " is capped, diverges or has no such measure with all that was tried, and is left as it "
                               "was. Raise delta or max_inner");
            continue;
        }
        tuned.learners[i] = found->learner;
        std::string settings;
        for (const auto& [key, value] : tunedSettings(*found, setup->traits()))
            settings += fmt::format("{}={} ", key, exactText(value));
        rows.push_back({setup->names[i], tuningMeasure(*setup, i).key, settings,
                        found->before ? roundedText(*found->before, 7) : "failed", roundedText(found->value, 7)});
    }
    printWarnings(warnings);
    const std::filesystem::path folder =
        arguments.file == "-" ? "" : std::filesystem::absolute(arguments.file).parent_path();
    writeOutput(arguments.file, [&](std::ostream& out) { out << scenarioText(tuned, folder); });
    if (arguments.file != "-") printTable(rows, 3);
}

}  // namespace sodalab
