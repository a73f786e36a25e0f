#include <fmt/core.h>
#include <algorithm>
#include "app/commands.h"
#include "app/input.h"
#include "app/page_arguments.h"
#include "app/terminal.h"
#include "core/run/run.h"
#include "core/support/error.h"
#include "core/sweep/sweep_results.h"
#include "ui/figures/figure.h"
#include "ui/figures/pace.h"
#include "ui/figures/sweep_scene.h"
#include "ui/figures/views.h"
#include "ui/render/page.h"
#include "ui/render/picture_format.h"
#include "ui/session/opening.h"

namespace sodalab {
namespace {

void plotSweep(const OpenedScenario& input, const PageArguments& arguments) {
    const PictureFormat format = readFormat(arguments, 1);
    checkTargets({arguments.file}, input);
    SweepResults results(planForPicture(input.scenario));
    const auto setup = prepare(input.scenario);
    results.fill(ProgressLine().job());
    writePage(sweepPage(input.scenario, buildSweepView(*setup, results)), format, setup, arguments.file);
}

Moment momentFor(const Run& run, const PlotArguments& arguments, std::optional<Moment> saved) {
    const int rounds = run.setup->rounds;
    if (arguments.round && (*arguments.round < 1 || *arguments.round > rounds)) {
        throw InputError(fmt::format("--round {}", *arguments.round),
                         fmt::format("the run has no such round; write one from 1 to {}", rounds));
    }
    Moment moment =
        arguments.round ? Moment{*arguments.round, infinity} : saved.value_or(Moment{lastRoundPlayed(run), infinity});
    moment.round = std::min(moment.round, rounds);
    if (!arguments.iteration) return moment;
    const int iterations = Pace(run).iterationsIn(moment.round);
    if (*arguments.iteration < 0 || *arguments.iteration > iterations) {
        throw InputError(
            fmt::format("--iteration {}", *arguments.iteration),
            fmt::format("round {} has no such iteration; write one from 0 to {}", moment.round, iterations));
    }
    return {moment.round, 2.0 * *arguments.iteration};
}

}  // namespace

void plotCommand(const PlotArguments& arguments) {
    const std::string& file = arguments.page.file;
    const std::vector<std::string> views = readViews(arguments.page.views);
    pageKindOf(file, "-o");
    const OpenedScenario input = openInput(arguments.page.scenario);
    if (namesSweep(views)) {
        if (arguments.round || arguments.iteration)
            throw InputError(arguments.round ? "--round" : "--iteration",
                             "a sweep shows whole runs; leave the flag out");
        return plotSweep(input, arguments.page);
    }
    const PictureFormat format = readFormat(arguments.page, viewCount(views, input.scenario));
    checkTargets({file}, input);

    const Run run = runForPictures(input.scenario, views);
    std::vector<std::string> warnings = textsOf(warningsOf(run));
    Page page = buildPage(run, views, format.pixels, momentFor(run, arguments, input.moment), warnings);
    for (ViewFigures& view : page.views) showStep(view, std::isfinite(page.moment.halfStep));
    writePage(page, format, run.setup, file);
    printWarnings(warnings);
}

}  // namespace sodalab
