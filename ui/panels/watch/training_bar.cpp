#include "ui/panels/watch/training_bar.h"

#include <fmt/core.h>
#include <QProgressBar>
#include <QToolButton>
#include "core/support/numbers.h"
#include "ui/figures/axes.h"
#include "ui/panels/widgets/elided_label.h"
#include "ui/panels/widgets/look.h"
#include "ui/render/theme.h"

namespace sodalab {
namespace {

QString resultText(const Run& run) {
    const std::size_t learner = leadLearner(run);
    std::string text = abridged(run.setup->label(learner), 24);
    if (run.traces[learner].path->diverged()) return QString::fromStdString(text + " diverged.");
    for (const auto& [key, words] : {std::pair("accuracy", ": accuracy {:.2f} along the way"),
                                     {"test_accuracy", ", {:.2f} on held-out samples"},
                                     {"attacked_accuracy", ", {:.2f} under attack"}}) {
        if (const double share = totalOf(key, run, learner); std::isfinite(share))
            text += fmt::format(fmt::runtime(words), share);
    }
    text += fmt::format("  ·  {} gradient calls", countText(totalOf(gradientCallsKey, run, learner)));
    if (const int capped = run.traces[learner].path->cappedRounds; capped > 0)
        text += fmt::format("  ·  {} of {} rounds capped", capped, run.setup->rounds);
    return QString::fromStdString(text);
}

}  // namespace

TrainingBar::TrainingBar(Session& session)
    : session_(session),
      bar_(new QProgressBar),
      status_(new ElidedLabel),
      pause_(makeButton("pauseTraining", "Pause", "Hold the training where it is, and free the processor", "choice")),
      stop_(makeButton("stopTraining", "Stop", "End the training, and keep the rounds that are done", "choice")) {
    setObjectName("trainingBar");
    setFixedHeight(34);
    bar_->setTextVisible(false);
    bar_->setFixedSize(180, 6);
    status_->setObjectName("trainingStatus");
    status_->setFont(textFont(12));
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* row = makeRow({bar_, {status_, 1}}, {.on = this, .margins = QMargins(14, 2, 10, 3), .spacing = 8});
    for (QToolButton* button : {pause_, stop_}) {
        button->setFixedWidth(76);
        row->addWidget(button);
    }
    hide();

    RunController& runs = session.runs;
    timer_.setInterval(300);
    connect(&timer_, &QTimer::timeout, this, &TrainingBar::refresh);
    connect(pause_, &QToolButton::clicked, this, [this, &runs] {
        runs.isStopped() || runs.progress().isPaused() ? runs.resume() : runs.pause();
        refresh();
    });
    connect(stop_, &QToolButton::clicked, &runs, &RunController::stop);
    connect(&runs, &RunController::runChanged, this, &TrainingBar::refresh);
    connect(&runs, &RunController::busyChanged, this, &TrainingBar::refresh);
}

void TrainingBar::setPresenting(bool presenting) {
    presenting_ = presenting;
    refresh();
}

QString TrainingBar::progressText(const Run& run) const {
    const RunController& runs = session_.runs;
    const bool begun = std::ranges::any_of(run.traces, [](const Trace& trace) { return trace.path->rounds() > 0; });
    const std::string done =
        fmt::format("{} of {} rounds", countText(begun ? frontierOf(run) : 0), countText(run.setup->rounds));
    if (runs.isStopped() || !runs.isBusy())
        return QString::fromStdString("Stopped after " + done + ", which are kept.");
    const std::optional<double> left = runs.progress().secondsLeft();
    const std::string warning = left ? "" : warningOfLength(*run.setup, Job().threadCount());
    const std::string rest =
        left ? ", about " + durationText(*left) + " left" : (warning.empty() ? "" : "; " + warning);
    return QString::fromStdString((runs.progress().isPaused() ? "Paused after " : "Trained ") + done + rest);
}

void TrainingBar::refresh() {
    const RunController& runs = session_.runs;
    const Run* run = runs.run().get();
    const bool training = run != nullptr && run->setup->traits().isSlow;
    const bool growing = training && run->isGrowing();
    const bool working = growing && runs.isBusy() && !runs.isStopped();
    const bool brief = presenting_ || session_.document.step() || session_.document.scenario().layout.explores;
    setVisible(training && (growing || !brief));
    if (working != timer_.isActive()) working ? timer_.start() : timer_.stop();
    if (!training) return;
    bar_->setVisible(growing);
    bar_->setRange(0, run->setup->rounds);
    bar_->setValue(frontierOf(*run));
    pause_->setVisible(growing);
    pause_->setText(working && !runs.progress().isPaused() ? "Pause" : "Continue");
    stop_->setVisible(growing);
    stop_->setEnabled(working);
    status_->setText(growing ? progressText(*run) : resultText(*run));
}

}  // namespace sodalab
