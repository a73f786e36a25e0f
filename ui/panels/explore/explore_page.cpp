#include "ui/panels/explore/explore_page.h"

#include <QLabel>
#include <QPainter>
#include "ui/panels/explore/sweep_controls.h"
#include "ui/panels/lesson/lesson_tab.h"
#include "ui/panels/plots/view_panel.h"
#include "ui/panels/widgets/look.h"
#include "ui/session/sweep_edits.h"

namespace sodalab {

ExplorePage::ExplorePage(Session& session)
    : session_(session), panel_(new ViewPanel(session, sweepView, this)), problem_(makeNote("sweepProblem", "error")) {
    setObjectName("explorePage");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusProxy(panel_);
    problem_->setParent(this);
    problem_->setAlignment(Qt::AlignCenter);
    connect(panel_, &ViewPanel::exportAsked, this, &ExplorePage::exportAsked);
    connect(panel_, &ViewPanel::spotChosen, this, &ExplorePage::open, Qt::QueuedConnection);  // it may remove the plot
    connect(&session.sweeps, &SweepController::changed, this, &ExplorePage::showProblem);
    connect(&session.sweeps, &SweepController::viewBuilt, this,
            [this](const std::shared_ptr<const ViewFigures>& view) { panel_->setFigures(*view); });
    connect(&session.document, &Document::changed, this, [this](Change how) {
        if (how != Change::Dragged) panel_->releaseAxes();
        if (how == Change::Opened) panel_->clear();
    });
    showProblem();
}

void ExplorePage::showProblem() {
    const SweepController& sweeps = session_.sweeps;
    problem_->setText(sweeps.problem());
    problem_->setHidden(sweeps.problem().isEmpty());
    if (!sweeps.results() && (!sweeps.problem().isEmpty() || !session_.document.scenario().layout.explores))
        panel_->clear();
}

void ExplorePage::open(const Spot& spot) {
    const auto& shown = session_.sweeps.shown();
    if (shown != session_.sweeps.results()) return;  // an edit has just replaced the sweep
    session_.guarded([&] {
        openSpot(session_.document, shown->plan(), spot);
        session_.playhead.seek({});
        session_.playhead.setPlaying(true);
    });
}

std::optional<Page> ExplorePage::page() const {
    if (panel_->plots().empty() || session_.sweeps.shown() != session_.sweeps.results()) return std::nullopt;
    return sweepPage(session_.document.scenario(), panel_->shown());
}

void ExplorePage::setPresenting(bool presenting) {
    presenting_ = presenting;
    arrange();
}

void ExplorePage::showLesson(bool shown) {
    showsLesson_ = shown;
    if (lesson_ == nullptr) {
        lesson_ = new LessonTab(session_, [] { return Staging(); });
        lesson_->setParent(this);
    }
    arrange();
}

void ExplorePage::addThisAsStep() {
    showLesson(true);
    lesson_->addThisAsStep();
}

void ExplorePage::arrange() {
    if (controls_ == nullptr) return;
    const int side = presenting_ ? 0 : controls_->width();
    controls_->setHidden(presenting_);
    controls_->setGeometry(width() - side, 0, side, height());
    const int below = showsLesson_ && !presenting_ ? std::max(150, height() / 5) : 0;
    const QRect body = rect().adjusted(8, 4, -side - 6, -4 - below);
    if (lesson_ != nullptr) {
        lesson_->setVisible(below > 0);
        lesson_->setGeometry(12, height() - below, width() - side - 24, below - 10);
    }
    const double most = presenting_ ? 1.6 * window()->height() / 720 : 1.75;
    panel_->setScale(
        std::round(12 * std::clamp(std::min(body.width() / 540.0, body.height() / (presenting_ ? 300.0 : 520.0)), 1.0,
                                   std::max(1.0, most))) /
        12);
    panel_->setGeometry(body);
    problem_->setGeometry(body.adjusted(40, 40, -40, -40));
}

void ExplorePage::showEvent(QShowEvent* /*event*/) {
    if (controls_ == nullptr) {
        controls_ = new SweepControls(session_);
        controls_->setParent(this);
    }
    arrange();
}

void ExplorePage::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(rect(), currentTheme().paper);
}

}  // namespace sodalab
