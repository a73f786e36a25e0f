#include <fmt/core.h>
#include <iostream>
#include <numeric>
#include <sstream>
#include "app/commands.h"
#include "app/input.h"
#include "app/interruption.h"
#include "app/page_arguments.h"
#include "app/sweep_report.h"
#include "app/terminal.h"
#include "core/run/setup.h"
#include "core/scenario/edit.h"
#include "core/support/error.h"
#include "core/support/growing_file.h"
#include "core/support/limits.h"
#include "core/support/numbers.h"
#include "core/support/parallel.h"
#include "core/support/text.h"
#include "core/sweep/outcome.h"
#include "core/sweep/sweep.h"
#include "core/sweep/sweep_plan.h"
#include "core/sweep/sweep_results.h"
#include "core/sweep/sweep_table.h"
#include "ui/figures/sweep_scene.h"
#include "ui/figures/views.h"
#include "ui/render/page.h"
#include "ui/render/picture_format.h"
#include "ui/session/opening.h"
#include "ui/session/sweep_edits.h"

namespace sodalab {
namespace {

/// The flags take the place of the scenario's own [sweep], key by key.
void applyFlags(Scenario& scenario, const SweepArguments& arguments) {
    if (!arguments.vary.empty()) {
        if (arguments.vary != scenario.sweep.vary) setAxes(scenario, arguments.vary);
        scenario.origins.places["sweep.vary"] = "--vary";
    }
    if (!arguments.seeds.empty()) applySetting(scenario, "sweep.seeds", typedValue(arguments.seeds), "--seeds");
    if (!arguments.measure.empty())
        applySetting(scenario, "sweep.measure", Value::ofText(arguments.measure), "--measure");
    if (!arguments.show.empty()) applySetting(scenario, "view.sweep.show", Value::ofText(arguments.show), "--show");
    checkViews(scenario);
    if (scenario.sweep.vary.empty())
        throw InputError(
            "--vary",
            "nothing is varied, and the scenario has no [sweep]; add a flag such as --vary run.window=2:64:6:log");
}

RunRange rangeOf(const SweepPlan& plan, const std::string& shard) {
    if (shard.empty()) return {0, plan.runs()};
    const std::size_t slash = shard.find('/');
    const double index = parseNumber(shard.substr(0, slash)).value_or(0);
    const double count = slash == std::string::npos ? 0 : parseNumber(shard.substr(slash + 1)).value_or(0);
    if (index < 1 || index > count || count > limits::sweepRuns || index != std::floor(index) ||
        count != std::floor(count))
        throw InputError("--shard " + abridged(shard), "write I/N, with whole numbers and I from 1 to N, as in 1/4");
    return shardOf(plan.runs(), static_cast<std::size_t>(index), static_cast<std::size_t>(count));
}

/// The table as it grows. Rows reach the file whole, so it is valid whenever the program ends, even on a full disk.
class GrowingTable {
public:
    GrowingTable(const SweepPlan& plan, const std::string& target, std::size_t firstRun)
        : table_(plan, rows_, firstRun) {
        if (target == "-") {
            flush();
        } else {
            file_.emplace(target, takeRows());
        }
    }

    void add(std::size_t run, const std::vector<Outcome>& outcomes) {
        table_.add(run, outcomes);
        flush();
    }

    std::size_t nextRun() const { return table_.nextRun(); }
    /// Ends it unfinished, and says where it is.
    std::string stop() { return file_ ? ", in " + file_->stop().string() : ""; }

    void finish() {
        if (file_) file_->finish();
    }

private:
    std::string takeRows() {
        std::string rows = std::move(rows_).str();
        rows_.str("");
        return rows;
    }

    void flush() {
        const std::string rows = takeRows();
        if (file_) return file_->append(rows);
        if (!(std::cout << rows).flush()) throw std::runtime_error("writing to standard output failed");
    }

    std::optional<GrowingFile> file_;
    std::ostringstream rows_;
    SweepTable table_;
};

}  // namespace

void sweepCommand(const SweepArguments& arguments) {
    const std::string& plot = arguments.page.file;
    if (!plot.empty()) pageKindOf(plot, "--plot");
    if (!plot.empty() && !arguments.shard.empty())
        throw InputError("--plot", "a shard is only a part of the picture; leave out one of the two flags");
    if (plot == "-" && arguments.csv == "-")
        throw InputError("--csv, --plot", "only one of them can go to standard output; name a file for the other");
    OpenedScenario input = openInput(arguments.page.scenario);
    applyFlags(input.scenario, arguments);
    SweepResults results((SweepPlan(input.scenario)));
    const SweepPlan& plan = results.plan();
    if (lowerCase(arguments.show) == "basins" && plan.axes.size() != 2)
        throw InputError("--show basins", "a map needs two settings; give --vary twice");
    const RunRange range = rangeOf(plan, arguments.shard);
    const PictureFormat format = readFormat(arguments.page, 1);
    checkTargets({arguments.csv, plot}, input);
    const std::shared_ptr<const Setup> setup = plot.empty() && !plan.traits.isSlow ? nullptr : prepare(input.scenario);

    std::optional<GrowingTable> table;
    if (!arguments.csv.empty()) table.emplace(plan, arguments.csv, range.first);
    SweepReport report(plan);
    std::vector<std::size_t> runs(range.end - range.first);
    std::iota(runs.begin(), runs.end(), range.first);
    try {
        const Interruption interruption;
        const ProgressLine line(arguments.threads, arguments.csv == "-");
        Progress* progress = line.job().progress;
        runSweep(plan, runs, {interruption.token(), arguments.threads, progress},
                 [&](std::size_t run, std::vector<Outcome> outcomes) {
                     if (table) table->add(run, outcomes);
                     report.add(run, outcomes);
                     if (!plot.empty()) results.add(run, std::move(outcomes));
                 });
    } catch (const Cancelled&) {
        if (!table) throw;
        if (table->nextRun() == range.first) throw std::runtime_error("stopped before the first run had ended");
        throw std::runtime_error(fmt::format("stopped; the table holds the first {} of {} runs{}",
                                             table->nextRun() - range.first, runs.size(), table->stop()));
    }
    if (table) table->finish();
    printWarnings(report.warnings());
    if (!plot.empty()) writePage(sweepPage(input.scenario, buildSweepView(*setup, results)), format, setup, plot);
    if (arguments.csv != "-" && plot != "-") report.print();
}

}  // namespace sodalab
