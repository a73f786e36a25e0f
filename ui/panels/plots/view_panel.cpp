#include "ui/panels/plots/view_panel.h"

#include <QKeyEvent>
#include <QMenu>
#include <QToolButton>

#include <QContextMenuEvent>
#include <QFocusEvent>
#include <QHash>
#include "core/support/text.h"
#include "ui/figures/sweep_scene.h"
#include "ui/figures/views.h"
#include "ui/panels/plots/plot_widget.h"
#include "ui/panels/widgets/look.h"

namespace sodalab {

ViewPanel::ViewPanel(Session& session, std::string view, QWidget* parent)
    : QWidget(parent),
      session_(session),
      view_(std::move(view)),
      ofSweep_(findView(view_).kind == View::Kind::OfSweep),
      ring_(new QWidget(this)),
      tools_(new QWidget(this)),
      log_(makeToggle("log", "log", "Logarithmic or linear axis (L)", "small")),
      maximise_(makeIconButton("maximise", "maximise", "Maximise or restore this view (M)", 15)) {
    setObjectName(QString::fromStdString(view_));
    setAccessibleName(QString::fromStdString(findView(view_).label));
    setFocusPolicy(Qt::StrongFocus);
    QToolButton* more = makeIconButton("viewMenu", "more", "What to show, copy and export", 15);
    menu_ = addMenuTo(more);
    log_->setFixedSize(28, 20);
    ring_->setObjectName("focusRing");
    ring_->setAttribute(Qt::WA_TransparentForMouseEvents);
    ring_->hide();
    tools_->setObjectName("viewTools");
    tools_->hide();
    auto* row = makeRow({}, {.on = tools_, .margins = QMargins(), .spacing = 0});
    for (QToolButton* button : {log_, maximise_, more}) {
        button->setFocusPolicy(Qt::NoFocus);  // each has a key on the panel
        row->addWidget(button);
    }
    maximise_->setHidden(ofSweep_);
    connect(log_, &QToolButton::clicked, this, &ViewPanel::toggleLog);
    connect(maximise_, &QToolButton::clicked, this, &ViewPanel::maximiseToggled);
    connect(menu_, &QMenu::aboutToShow, this, &ViewPanel::fillMenu);
    connect(&session.document, &Document::changed, this, &ViewPanel::followScenario);
    connect(&session.playhead, &Playhead::moved, this, [this] {
        for (PlotWidget* plot : plots_) plot->setMoment(session_.playhead.moment());
    });
    lastSpec_ = spec();
}

void ViewPanel::editSpec(const std::function<void(ViewSpec&)>& change, Change how) {
    const auto edit = [&](Scenario& scenario) {
        change(scenario.views[view_]);
        if (scenario.views[view_] == ViewSpec()) scenario.views.erase(view_);
    };
    session_.attempt(edit, how == Change::Dragged ? "zoom " + objectName() : "", how);
}

/// Undo, another file or a new choice of quantity overrule a zoom that the plots hold.
void ViewPanel::followScenario(Change how) {
    const bool changed = std::exchange(lastSpec_, spec()) != spec();
    if (how == Change::Dragged || (!changed && how != Change::Opened)) return;
    for (PlotWidget* plot : plots_) plot->forgetLimits();
}

PlotWidget* ViewPanel::makePlot() {
    auto* plot = new PlotWidget(this);
    plot->setMoment(session_.playhead.moment());
    plot->setOverlays(showsStep_, hidesFuture_);
    plot->lower();
    plot->show();
    connect(plot, &PlotWidget::limitsChosen, this, [this, plot](Interval x, Interval y) { zoom(plot, x, y); });
    connect(plot, &PlotWidget::startChosen, this, [this, plot](Vec2 point) { setStart(plot->figure(), point); });
    connect(plot, &PlotWidget::spotChosen, this, &ViewPanel::spotChosen);
    connect(plot, &PlotWidget::turned, this, [this](Camera camera) {
        editSpec(
            [&](ViewSpec& spec) {
                spec.azimuth = camera.azimuth;
                spec.elevation = camera.elevation;
            },
            Change::Dragged);
    });
    connect(plot, &PlotWidget::gestureEnded, this, [this] {
        session_.document.endGesture();
        historyBeforePress_ = session_.document.history().index();
    });
    connect(plot, &PlotWidget::resetAsked, this, [this](bool afterClick) {
        if (afterClick) session_.document.history().setIndex(historyBeforePress_);
        resetZoom();
    });
    return plot;
}

void ViewPanel::setFigures(const ViewFigures& view) {
    built_ = view;
    for (; plots_.size() > view.figures.size(); plots_.pop_back()) delete plots_.back();
    while (plots_.size() < view.figures.size()) plots_.push_back(makePlot());
    for (std::size_t i = 0; i < plots_.size(); ++i) plots_[i]->setFigure(view.figures[i], holdsAxes_);
    holdsAxes_ = true;
    if (plots_.empty()) return;
    const Axis& axis = view.figures.front().y;
    log_->setVisible(axis.mayBeLog);
    log_->setChecked(axis.log);
    arrange();
}

void ViewPanel::setScale(double scale) {
    scale_ = scale;
    arrange();
}

void ViewPanel::setOverlays(bool showsStep, bool hidesFuture) {
    showsStep_ = showsStep;
    hidesFuture_ = hidesFuture;
    for (PlotWidget* plot : plots_) plot->setOverlays(showsStep, hidesFuture);
}

void ViewPanel::setMaximised(bool maximised) {
    maximise_->setIcon(themedIcon(maximised ? "restore" : "maximise"));
}

void ViewPanel::arrange() {
    const auto count = static_cast<int>(plots_.size());
    for (int i = 0; i < count; ++i) {
        const int left = i * width() / count;
        plots_[i]->setScale(scale_);
        plots_[i]->setGeometry(left, 0, (i + 1) * width() / count - left, height());
    }
    ring_->setGeometry(rect());
    tools_->adjustSize();
    tools_->move(width() - tools_->width() - 8, 4);
}

int ViewPanel::legendRowsNeeded(bool namesRuns) const {
    int rows = 0;
    for (const PlotWidget* plot : plots_) rows = std::max(rows, plot->legendRowsNeeded(namesRuns));
    return rows;
}

void ViewPanel::setLegendRoom(LegendRoom room) {
    for (PlotWidget* plot : plots_) plot->setLegendRoom(room);
}

ViewFigures ViewPanel::shown() const {
    ViewFigures view{view_, {}};
    for (const PlotWidget* plot : plots_) view.figures.push_back(plot->figure());
    return view;
}

/// The scenario keeps the limits of a view's first figure only. Decision regions all share them.
void ViewPanel::zoom(const PlotWidget* plot, Interval x, Interval y) {
    if (plot != plots_.front() && !plot->figure().regions) return;
    for (PlotWidget* other : plots_) {
        if (other != plot && other->figure().regions) other->forgetLimits();
    }
    editSpec(
        [&](ViewSpec& spec) {
            spec.xLimits = x;
            spec.yLimits = y;
        },
        Change::Dragged);
}

void ViewPanel::resetZoom() {
    for (PlotWidget* plot : plots_) plot->forgetLimits();
    releaseAxes();
    if (!plots_.empty()) setFigures(ViewFigures(built_));
    editSpec([](ViewSpec& spec) {
        spec.xLimits = spec.yLimits = std::nullopt;
        spec.azimuth = spec.elevation = std::nullopt;
    });
}

void ViewPanel::toggleLog() {
    if (plots_.empty() || !plots_.front()->figure().y.mayBeLog) return;
    editSpec([this](ViewSpec& spec) {
        spec.log = !spec.log.value_or(plots_.front()->figure().y.log);
        spec.yLimits.reset();
    });
}

void ViewPanel::setStart(const Figure& figure, const Vec2& point) {
    const auto edit = [start = figure.startAt(point)](Scenario& scenario) {
        const auto& [x, y] = start;
        if (!x.empty()) scenario.run.x0 = x;
        if (!y.empty()) scenario.run.y0 = y;
        for (LearnerSpec& learner : scenario.learners) {
            if (!x.empty()) learner.x0.clear();
            if (!y.empty()) learner.y0.clear();
        }
    };
    session_.attempt(edit, "start", Change::Dragged);
}

void ViewPanel::addSliceMenu(char player, const PlayerSpec& keys, std::vector<double> ViewSpec::*coordinates) {
    if (keys.set().freeDimensions() <= 2) return;
    const std::vector<double> chosen = spec().*coordinates;
    const auto choose = [this, coordinates](const std::vector<double>& pair) {
        editSpec([&](ViewSpec& spec) {
            spec.*coordinates = pair;
            spec.xLimits = spec.yLimits = std::nullopt;
        });
    };
    QMenu* slice = menu_->addMenu(QString("Slice %1 along").arg(player));
    connect(menu_, &QMenu::aboutToShow, slice, &QObject::deleteLater);
    addSwitch(*slice, "The path's main directions", chosen.empty(), [choose] { choose({}); });
    for (const std::size_t axis : {0, 1}) {
        QMenu* list = slice->addMenu(axis == 0 ? "A coordinate across" : "A coordinate up");
        for (int k = 1; k <= keys.dimensions(); ++k) {
            std::vector<double> pair = chosen.empty() ? std::vector<double>{1, 2} : chosen;
            if (pair[1 - axis] == k) pair[1 - axis] = pair[axis];
            pair[axis] = k;
            addSwitch(*list, menuText(abridged(keys.nameOf(player, k - 1), 24)), pair == chosen,
                      [choose, pair] { choose(pair); });
        }
    }
}

void ViewPanel::fillMenu() {
    menu_->clear();
    const auto addChoice = [this](const QString& text, bool chosen, const std::function<void(ViewSpec&)>& choose) {
        addSwitch(*menu_, text, chosen, [this, choose] { editSpec(choose); });
    };
    const Scenario& scenario = session_.document.scenario();
    std::vector<ViewChoice> choices = findView(view_).choices;
    std::erase_if(choices, [&](const ViewChoice& choice) { return !traitsOf(scenario).offers(choice.needs); });
    if (choices.size() == 1) choices.clear();
    for (const ViewChoice& choice : choices) {
        const std::string key = &choice == choices.data() ? "" : choice.key;
        addChoice(menuText(choice.label), choiceShown(scenario, view_) == choice.key, [key](ViewSpec& spec) {
            spec = {.learner = spec.learner,
                    .show = key,
                    .title = spec.title,
                    .xCoordinates = spec.xCoordinates,
                    .yCoordinates = spec.yCoordinates};
        });
    }
    if (findView(view_).slices) addSliceMenu('x', scenario.game.x, &ViewSpec::xCoordinates);
    if (view_ == "plane") addSliceMenu('y', scenario.game.y, &ViewSpec::yCoordinates);
    menu_->addSeparator();
    const std::vector<std::string> names = learnerNames(scenario);
    std::string focus = ofSweep_ ? names[sweepFocus(scenario)] : spec().learner;
    if (const auto& run = session_.runs.run(); focus.empty() && run) focus = run->setup->names[leadLearner(*run)];
    for (std::size_t i = 0; i < names.size() && names.size() > 1; ++i) {
        if (scenario.learners[i].hidden) continue;
        addChoice("As seen by " + menuText(learnerLabel(scenario, i)), names[i] == focus,
                  [name = names[i]](ViewSpec& spec) { spec.learner = name; });
    }
    menu_->addSeparator();
    menu_->addAction("Reset the zoom\t0", this, &ViewPanel::resetZoom);
    menu_->addAction("Copy the picture\tCtrl+C", this, [this] { emit exportAsked(view_, "png", true); });
    menu_->addAction("Copy the data", this, [this] { emit exportAsked(view_, "csv", true); });
    menu_->addAction("Export as PNG…", this, [this] { emit exportAsked(view_, "png"); });
    menu_->addAction(ofSweep_ ? "Export as SVG or PDF…" : "Export as SVG, PDF or an animation…", this,
                     [this] { emit exportAsked(view_, {}); });
    menu_->addAction("Export as CSV…", this, [this] { emit exportAsked(view_, "csv"); });
}

bool ViewPanel::event(QEvent* event) {
    switch (event->type()) {
        case QEvent::Resize: arrange(); break;
        case QEvent::Enter: tools_->show(); break;
        case QEvent::FocusIn: {
            const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
            ring_->setVisible(reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason);
            tools_->show();
            break;
        }
        case QEvent::Leave: tools_->setVisible(menu_->isVisible()); break;
        case QEvent::FocusOut:
            ring_->hide();
            tools_->setVisible(underMouse());
            break;
        case QEvent::ContextMenu: menu_->popup(static_cast<QContextMenuEvent*>(event)->globalPos()); return true;
        default: break;
    }
    return QWidget::event(event);
}

void ViewPanel::keyPressEvent(QKeyEvent* event) {
    static const QHash<int, QPoint> arrows = {
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, 1}}, {Qt::Key_Down, {0, -1}}};
    if (plots_.empty()) return event->ignore();
    if (event->matches(QKeySequence::Copy)) return emit exportAsked(view_, "png", true);
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        if (!arrows.contains(event->key())) return event->ignore();
        return plots_.front()->nudge(arrows[event->key()]);
    }
    if (ofSweep_ && arrows.contains(event->key())) return plots_.front()->pointAtSpot(arrows[event->key()]);
    if (event->key() == Qt::Key_Return && plots_.front()->chooseSpot()) return;
    switch (event->key()) {
        case Qt::Key_I: return plots_.front()->zoomBy(0.8);
        case Qt::Key_O: return plots_.front()->zoomBy(1.25);
        case Qt::Key_L: return toggleLog();
        case Qt::Key_M: return emit maximiseToggled();
        case Qt::Key_0: return resetZoom();
        case Qt::Key_Return: return menu_->popup(mapToGlobal(rect().center()));
        default: event->ignore();
    }
}

}  // namespace sodalab
