#include "ui/session/previews.h"
#include "core/document/lesson.h"
#include "core/metrics/variation.h"
#include "core/problem/kinds.h"
#include "core/run/run.h"
#include "core/scenario/scenario.h"
#include "core/support/error.h"
#include "core/support/parallel.h"
#include "core/sweep/sweep.h"
#include "core/sweep/sweep_results.h"
#include "ui/figures/axes.h"
#include "ui/figures/page_layout.h"
#include "ui/figures/scene.h"
#include "ui/figures/sweep_scene.h"
#include "ui/figures/views.h"
#include "ui/session/gallery.h"

namespace sodalab {
namespace {

/// Of the first runs alone, which give a coarse picture.
Figure sweepPreview(const Scenario& scenario, const Job& job) {
    SweepResults results(planForPicture(scenario));
    std::vector<std::size_t> runs = results.plan().coarseToFine();
    runs.resize(std::min<std::size_t>({runs.size(), results.plan().points(), 1024}));
    runSweep(results.plan(), runs, job,
             [&](std::size_t run, std::vector<Outcome> outcomes) { results.add(run, std::move(outcomes)); },
             {.endsAtCap = true});
    return buildSweepView(*prepare(scenario, job), results).figures.front();
}

/// Images are shown after a few rounds of a small network, or not at all if they are not installed.
Figure trainingPreview(Scenario scenario, const Job& job) {
    if (!toyDataset(scenario.training.data)) {
        scenario.training.channels = 4;
        scenario.run.seed += scenario.training.batch;
        scenario.training.batch = 8;
        scenario.run.rounds = 4;
        scenario.learners.resize(1);
    }
    scenario.training.attackRadius.reset();
    scenario.layout = {};
    try {
        const Run run = solve(scenario, job);
        FigureCache cache;
        return buildView(run, viewsOnPage(*run.setup).front(), lastRoundPlayed(run), cache, job).figures.back();
    } catch (const InputError&) {
        Figure blank;
        fitAxes(blank);
        return blank;
    }
}

/// The first view of the entry, or of a lesson's middle step. For a game on a line, the envelope map.
Figure previewOf(const std::string& name, const Job& job) {
    const Scenario entry = galleryScenario(name);
    const Scenario scenario = entry.steps.empty() ? entry : stepScenario(entry, entry.steps.size() / 2);
    if (scenario.layout.explores) return sweepPreview(scenario, job);
    if (traitsOf(scenario).hasSamples)
        return trainingPreview(entry.steps.empty() ? entry : stepScenario(entry, 0), job);
    Run run = solve(scenario, job, nullptr, {.forPictures = true});
    std::string view = viewsOnPage(*run.setup).front();
    if (scenario.layout.views.empty() && run.setup->traits().xCoordinates == 1 && name != openingGame)
        view = "envelope-map";
    if (findView(view).drawsVariation) run = withVariation(run, Effort::Quick, job);
    run = withClassical(run, depthFor(*run.setup, {view}), job);
    FigureCache cache;
    return buildView(run, view, lastRoundPlayed(run), cache, job).figures.front();
}

}  // namespace

void Previews::start() {
    worker_.post([this, job = Job{stop_.get_token(), 1}] {
        try {
            for (const std::string& name : galleryNames()) {
                later(this, [this, name, figure = previewOf(name, job)] { emit built(name, figure); });
            }
        } catch (const Cancelled&) {
            return;
        }
    });
}

}  // namespace sodalab
