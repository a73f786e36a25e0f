#include "ui/panels/window/notice.h"

#include <QToolButton>

#include "ui/panels/widgets/elided_label.h"
#include "ui/panels/widgets/look.h"
#include "ui/session/advice.h"

namespace sodalab {

Notice::Notice(Session& session)
    : session_(session), text_(new ElidedLabel), button_(makeButton("remedy", {}, {}, "primary")) {
    setObjectName("notice");
    setFixedHeight(34);
    text_->setObjectName("noticeText");
    text_->setFont(textFont(12));
    button_->setFont(textFont(12));
    makeRow({text_, button_}, {.on = this, .margins = QMargins(10, 0, 4, 0)});
    hide();

    announcementTimer_.setSingleShot(true);
    announcementTimer_.setInterval(4000);
    progressTimer_.setInterval(400);
    connect(button_, &QToolButton::clicked, this, [this] {
        const auto action = action_;  // it may replace itself
        action();
    });
    connect(&announcementTimer_, &QTimer::timeout, this, [this] { announce({}); });
    connect(&progressTimer_, &QTimer::timeout, this, [this] {
        slow_ = true;
        refresh();
    });
    connect(&session.runs, &RunController::runChanged, this, [this] {
        if (session_.runs.isBusy() && !slow_) progressTimer_.start();  // a drag that keeps delivering is not slow
        announce({});
    });
    connect(&session.runs, &RunController::busyChanged, this, [this](bool busy) {
        busy ? progressTimer_.start() : progressTimer_.stop();
        slow_ = false;

        refresh();
    });
    if (session.runs.isBusy()) progressTimer_.start();
}

void Notice::announce(const QString& text) {
    announcement_ = text;
    if (!text.isEmpty()) announcementTimer_.start();
    refresh();
}

void Notice::setTask(const QString& text, std::function<void()> stop) {
    task_ = text;
    stopTask_ = std::move(stop);
    refresh();
}

void Notice::display(const QString& text, const QString& button, bool calm, std::function<void()> action) {
    text_->setText(text);
    button_->setText(button);
    button_->setVisible(!button.isEmpty());
    action_ = std::move(action);
    setStyleFlag(this, "calm", calm);
    show();
}

void Notice::refresh() {
    RunController& runs = session_.runs;
    if (!task_.isEmpty()) return display(task_, "Stop", true, stopTask_);
    if (!announcement_.isEmpty()) return display(announcement_, {}, true);
    const bool hasOwnBar = runs.run() && runs.run()->isGrowing();
    if (slow_ && !hasOwnBar) {
        const Progress& progress = runs.progress();
        const QString task = QString::fromUtf8(progress.task.load());
        const int percent = progress.percent();
        return display(QString("%1… %2%").arg(task.left(1).toUpper() + task.mid(1)).arg(percent), "Stop", true,
                       [&runs] { runs.stop(); });
    }
    if (runs.isStopped() && !hasOwnBar) {
        return display("Stopped. The views show the last finished result.", "Run again", false,
                       [&runs] { runs.resume(); });
    }
    // A step that shows a learner in trouble means to.
    const bool asWritten = session_.document.step() && !session_.document.strayed();
    const std::optional<Advice> advice = runs.run() && !asWritten ? adviceOn(*runs.run()) : std::nullopt;
    if (!advice) return hide();
    display(QString::fromStdString(advice->text), QString::fromStdString(advice->remedy), false,
            [this, mend = advice->mend] { session_.attempt(mend); });
}

}  // namespace sodalab
