#include "ui/session/figure_controller.h"

#include "ui/figures/page_layout.h"
#include "ui/figures/views.h"

namespace sodalab {

namespace {

/// Whether the view draws a measure that the run does not have yet.
bool awaitsMeasure(const Run& run, const std::string& view) {
    const Depth depth = depthFor(*run.setup, {view});
    return depth != Depth::None ? lacksClassical(run, depth) : findView(view).drawsVariation && run.awaitsVariation();
}

}  // namespace

FigureController::FigureController() {
    awaitingMeasures_.setSingleShot(true);
    awaitingMeasures_.setInterval(150);
    connect(&awaitingMeasures_, &QTimer::timeout, this, [this] { show(run_, round_); });
}

void FigureController::show(const std::shared_ptr<const Run>& run, int round, Change how) {
    constexpr int patience = 400;  // ms that one view of an older run may hold up a newer one
    if (!isBusy()) sinceProgress_.start();
    const int number = ++latest_;
    const bool newRun = run_ != run;
    run_ = run;
    if (newRun && how != Change::Dragged) oldestWanted_ = number;
    if (newRun && (how != Change::Dragged || sinceProgress_.elapsed() > patience)) {
        std::exchange(stop_, {}).request_stop();
        sinceProgress_.start();
    }
    round_ = round;
    const bool awaits = run->awaitsVariation() || lacksClassical(*run, depthFor(*run->setup, viewsOnPage(*run->setup)));
    if (!awaits) awaitingMeasures_.stop();
    if (newRun && awaits && !awaitingMeasures_.isActive()) awaitingMeasures_.start();
    worker_.post([this, run, round, withAwaited = !awaitingMeasures_.isActive(), number, stop = stop_.get_token()] {
        build(run, round, withAwaited, number, stop);
    });
}

void FigureController::build(const std::shared_ptr<const Run>& run, int round, bool withAwaited, int number,
                             const std::stop_token& stop) {
    std::vector<std::string> views = viewsOnPage(*run->setup);
    if (!withAwaited) std::erase_if(views, [&](const std::string& view) { return awaitsMeasure(*run, view); });
    std::stable_partition(views.begin(), views.end(), [](const std::string& view) { return !findView(view).isDear; });
    try {
        const auto inspection = std::make_shared<const Inspection>(inspect(run, round, cache_, {stop}));
        later(this, [this, inspection, number] {
            if (number >= oldestWanted_) emit inspected(inspection);
        });
        for (const std::string& name : views) {
            Built& built = built_[name];
            // A run that only adds measures to the last one has the same setup.
            std::shared_ptr<const void> source = run->setup;
            if (findView(name).drawsVariation || findView(name).depth != nullptr || run->setup->traits().isSlow)
                source = run;
            if (built.source.lock() == source && (built.round == 0 || built.round == round)) continue;
            throwIfCancelled(stop);
            const auto view = std::make_shared<const ViewFigures>(buildView(*run, name, round, cache_, {stop}));
            built = {source, view->figures.front().round};
            later(this, [this, view, number] {
                sinceProgress_.start();
                if (number >= oldestWanted_) emit viewBuilt(view);
            });
        }
    } catch (const Cancelled&) {
        return;
    } catch (const std::exception& exception) {
        later(this, [this, message = QString::fromUtf8(exception.what())] { emit failed(message); });
    }
    later(this, [this, number] { finished_ = number; });
}

}  // namespace sodalab
