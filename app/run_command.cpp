#include <algorithm>
#include <filesystem>
#include <iostream>
#include <map>

#include "app/commands.h"
#include "app/input.h"
#include "app/terminal.h"
#include "core/document/saving.h"
#include "core/measures/tables.h"
#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/numbers.h"
#include "core/support/text.h"
#include "ui/session/opening.h"

namespace sodalab {
namespace fs = std::filesystem;
namespace {

void printSummary(const Run& run) {
    Measures columns = totalsFor(run.setup->traits());
    std::erase_if(columns, [](const Measure& column) {
        return column.heading.empty() || (!column.isFilled && column.cure.empty());
    });
    std::ranges::stable_sort(columns, {}, &Measure::rank);
    std::vector<std::vector<std::string>> rows = {{"learner", "status"}};
    for (const Measure& column : columns) rows[0].push_back(column.heading);
    for (std::size_t i = 0; i < run.traces.size(); ++i) {
        rows.push_back({run.setup->names[i], std::string(nameOf(run.traces[i].path->worst()))});
        for (const Measure& column : columns)
            rows.back().push_back(roundedText(column.total({run, i}), column.form == Measure::Form::Count ? 17 : 4));
    }
    printTable(rows, 2);
    if (!run.setup->wantsVariation()) return;
    std::map<std::string, std::vector<std::string>> unbounded;  // the learners, by the reason
    for (std::size_t i = 0; i < run.traces.size(); ++i) {
        if (const std::string& lapse = run.traces[i].guarantee.lapse; !lapse.empty())
            unbounded[lapse].push_back(run.setup->names[i]);
    }
    for (const auto& [lapse, names] : unbounded)
        std::cout << "No bound for " << listOf(names, "and") << ": " << lapse << ".\n";
}

void prepareTargets(const RunArguments& arguments, const OpenedScenario& input) {
    std::error_code error;
    if (!arguments.folder.empty()) fs::create_directories(arguments.folder, error);
    if (error) {
        throw InputError(arguments.folder,
                         "cannot make this folder (" + lowerCase(error.message()) + "); choose another for --out");
    }
    std::vector<fs::path> targets = {arguments.csv, arguments.json, arguments.steps};
    for (const char* name : {"rounds.csv", "summary.json", "scenario.toml"}) {
        if (!arguments.folder.empty()) targets.push_back(fs::path(arguments.folder) / name);
    }
    checkTargets(targets, input);
}

}  // namespace

void runCommand(const RunArguments& arguments) {
    const auto onOutput = std::ranges::count(std::vector{arguments.csv, arguments.json, arguments.steps}, "-");
    if (onOutput > 1)
        throw InputError("--csv, --json, --steps",
                         "only one of them can go to standard output; name a file for the others");
    const OpenedScenario input = openInput(arguments.scenario);
    prepareTargets(arguments, input);

    const auto forecast = warnOfLength(input.scenario, arguments.threads);
    const Run run = simulate(input.scenario, ProgressLine(arguments.threads).job());
    std::vector<std::string> warnings = textsOf(warningsOf(run));
    const auto writeRounds = [&](std::ostream& out) { writeRoundsCsv(run, out); };
    const auto writeSummary = [&](std::ostream& out) { out << summaryJson(run); };
    if (!arguments.folder.empty()) {
        const fs::path folder = arguments.folder;
        const auto writeScenario = [&](std::ostream& out) { out << resolvedScenarioText(*run.setup, warnings); };
        writeFiles({{folder / "rounds.csv", writeRounds},
                    {folder / "summary.json", writeSummary},
                    {folder / "scenario.toml", writeScenario}});
    }
    printWarnings(warnings);
    if (!arguments.csv.empty()) writeOutput(arguments.csv, writeRounds);
    if (!arguments.json.empty()) writeOutput(arguments.json, writeSummary);
    if (!arguments.steps.empty()) {
        writeOutput(arguments.steps, [&](std::ostream& out) {
            writeStepsCsv(run, out, arguments.steps == "-" ? Job() : ProgressLine().job());
        });
    }
    if (onOutput == 0) printSummary(run);
}

}  // namespace sodalab
