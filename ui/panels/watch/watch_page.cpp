#include "ui/panels/watch/watch_page.h"

#include <QPainter>

#include "ui/figures/views.h"
#include "ui/panels/lesson/lesson_band.h"
#include "ui/panels/plots/plot_widget.h"
#include "ui/panels/plots/view_panel.h"
#include "ui/panels/side_panel/side_panel.h"
#include "ui/panels/watch/legend_strip.h"
#include "ui/panels/widgets/look.h"

namespace sodalab {

WatchPage::WatchPage(Session& session)
    : session_(session), words_(new LessonBand(session, LessonBand::Role::Hidden)), legend_(new LegendStrip(this)) {
    words_->setParent(this);
    connect(words_, &LessonBand::contentChanged, this, &WatchPage::arrange);
    setFocusPolicy(Qt::ClickFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    for (const View& info : allViews()) {
        if (info.kind != View::Kind::OfRun) continue;
        const std::string& view = info.name;
        auto* panel = panels_[view] = new ViewPanel(session, view, this);
        panel->hide();
        connect(panel, &ViewPanel::exportAsked, this, &WatchPage::exportAsked);
        connect(panel, &ViewPanel::maximiseToggled, this, [this, view] {
            maximised_ = maximised_ == view ? "" : view;
            arrange();
        });
    }
    side_ = new SidePanel(session, this);
    side_->hide();
    connect(&session.runs, &RunController::runChanged, this, &WatchPage::followRun);
    connect(&session.runs, &RunController::runLost, this, [this] {
        views_.clear();
        maximised_.clear();
        for (const auto& entry : panels_) entry.second->clear();
        arrange();
    });
    connect(side_, &SidePanel::tabChanged, this, [this] {
        if (!side_->tab().empty()) maximised_.clear();
        showOverlays();
        arrange();
    });
    connect(&session.playhead, &Playhead::playingChanged, this, &WatchPage::showOverlays);
    connect(&session.playhead, &Playhead::speedChanged, this, &WatchPage::showOverlays);
    connect(&session.environment, &Environment::changed, this, &WatchPage::showOverlays);
    showOverlays();
    connect(&session.figures, &FigureController::viewBuilt, this,
            [this](const std::shared_ptr<const ViewFigures>& view) {
                if (std::ranges::count(views_, view->view) == 0) return;
                panels_.at(view->view)->setFigures(*view);
                runs_ = view->figures.front().runs;
                const int height = legend_->isHidden() ? 0 : legend_->height();
                showLegend() != height ? arrange() : alignLegends();
            });
}

void WatchPage::followRun(Change how) {
    const Setup& setup = *session_.runs.run()->setup;
    if (std::exchange(formula_, setup.scenario.game.f) != setup.scenario.game.f || how == Change::Opened) {
        for (const auto& entry : panels_) entry.second->releaseAxes();
    }
    views_ = viewsOnPage(setup);
    for (const auto& [view, panel] : panels_) {
        if (std::ranges::count(views_, view) == 0) panel->clear();
    }
    if (std::ranges::count(views_, maximised_) == 0 || (how == Change::Opened && session_.document.step()))
        maximised_.clear();
    if (how == Change::Opened || cellsWanted() != cells_) arrange();
}

void WatchPage::setPresenting(bool presenting) {
    presenting_ = presenting;
    side_->setPresenting(presenting);
    words_->setRole(presenting ? LessonBand::Role::AmongViews : LessonBand::Role::Hidden);
    arrange();
}

void WatchPage::addThisAsStep() {
    if (!maximised_.empty()) session_.attempt([this](Scenario& scenario) { scenario.layout.views = {maximised_}; });
    side_->addThisAsStep();
}

bool WatchPage::restore() {
    if (std::exchange(maximised_, "").empty()) return false;
    arrange();
    return true;
}

void WatchPage::showOverlays() {
    // At full speed the arrow would only flicker.
    const bool slow = !session_.playhead.isPlaying() || session_.playhead.speed() < -1;
    for (const auto& entry : panels_)
        entry.second->setOverlays(slow && side_->tab() == "algorithm", session_.environment.isActive());
}

bool WatchPage::showsFewer() const {
    const auto& run = session_.runs.run();
    return presenting_ && run && !session_.document.step() && chosenViews(run->setup->scenario).empty();
}

std::vector<std::string> WatchPage::viewsInRoom() const {
    std::vector<std::string> views = showsFewer() && maximised_.empty()
                                         ? viewsForRoom(*session_.runs.run()->setup, !side_->tab().empty())
                                         : viewsInSight();
    if (!side_->tab().empty() && maximised_.empty() && !showsFewer()) views.emplace_back(panelCell);
    return views;
}

std::vector<PageCell> WatchPage::cellsWanted() const {
    if (!session_.runs.run()) return {};
    const Setup& setup = *session_.runs.run()->setup;
    const double aspect = 1.0 * width() / std::max(1, height());
    if (presenting_) return roomCells(setup, viewsInRoom(), wordsCell_, aspect);
    if (!maximised_.empty()) return {{maximised_, 0, 0, 1, 1}};
    return pageCells(setup, aspect, !side_->tab().empty());
}

bool WatchPage::sharesLegend() const {
    int plots = 0;
    for (const PageCell& cell : cells_)
        plots += cell.view == panelCell ? 0 : plotsIn(*session_.runs.run()->setup, cell.view);
    return plots > 1 && runs_;
}

int WatchPage::showLegend() {
    legend_->setVisible(sharesLegend());
    if (legend_->isHidden()) return 0;
    const double roominess = std::max(1.0, window()->height() / 720.0);
    std::vector<const Figure*> figures;
    for (const PageCell& cell : cells_) {
        if (cell.view == panelCell) continue;
        for (const PlotWidget* plot : panels_.at(cell.view)->plots()) figures.push_back(&plot->figure());
    }
    return legend_->display(*runs_, figures, width() - 8,
                            presenting_ ? 1.4 * roominess : 1.1 * std::pow(roominess, 0.6));
}

void WatchPage::placeWords(const QRectF& body) {
    wordsCell_ = session_.runs.run() ? wordsInRoom(*session_.runs.run()->setup, viewsInRoom())
                                     : PageCell{wordsCell, 0, 0, 1, 0.4};
    const QRectF room(body.left() + wordsCell_.left * body.width(), body.top(), wordsCell_.width * body.width(),
                      wordsCell_.height * body.height());
    words_->move(room.topLeft().toPoint() + QPoint(2, 4));
    words_->fitInto(room.size().toSize() - QSize(6, 6), window()->size());
    wordsCell_.height = (words_->height() + 6) / body.height();
}

/// Type grows with the window, more slowly than the plots do. A page of few views gets larger type.
double WatchPage::scaleFor(const QRectF& body, std::span<const PageCell> cells) const {
    const double roominess = std::max(1.0, std::min(window()->width() / 1380.0, window()->height() / 790.0));
    const double usual = std::pow(roominess, 0.6);
    double most = presenting_ ? 1.6 * window()->height() / 720 : 1.4 * usual;
    const QSizeF least = presenting_ ? QSizeF(270, 190) : QSizeF(350, 280);
    for (const PageCell& cell : cells) {
        const double plots = cell.view == panelCell ? 1 : plotsIn(*session_.runs.run()->setup, cell.view);
        most = std::min(
            {most, cell.width * body.width() / plots / least.width(), cell.height * body.height() / least.height()});
    }
    return std::round(12 * std::max(most, usual)) / 12;
}

void WatchPage::arrange() {
    QRectF body = QRectF(rect()).adjusted(6, 2, -2, -2);
    cells_ = cellsWanted();
    const int legendHeight = showLegend();
    legend_->setGeometry(6, 2, width() - 8, legendHeight);
    body.adjust(0, legendHeight, 0, 0);
    if (presenting_) {
        placeWords(body);
        cells_ = cellsWanted();
    }
    // In Present, the main picture need not have the small type of those beside it.
    const auto scaleOf = [&](const std::string& view) {
        const bool isMain = presenting_ && view == cells_.front().view;
        return scaleFor(body,
                        std::span(cells_).subspan(presenting_ && !isMain ? 1 : 0, isMain ? 1 : std::dynamic_extent));
    };
    const auto placeOf = [&](const std::string& view) {
        const auto cell = std::ranges::find(cells_, view, &PageCell::view);
        const auto corner = [&](double across, double down) {
            return (body.topLeft() + QPointF(across * body.width(), down * body.height())).toPoint();
        };
        return cell == cells_.end() ? QRect()
                                    : QRect(corner(cell->left, cell->top),
                                            corner(cell->left + cell->width, cell->top + cell->height) - QPoint(1, 1));
    };
    const auto show = [this](QWidget* part, bool shown) {
        if (!shown && part->isAncestorOf(window()->focusWidget())) setFocus();
        part->setVisible(shown);
    };
    for (const auto& [view, panel] : panels_) {
        const QRect place = placeOf(view);
        if (!place.isNull()) {
            panel->setScale(scaleOf(view));
            panel->setMaximised(view == maximised_);
            panel->setGeometry(place);
        }
        show(panel, !place.isNull());
    }
    const QRect place = placeOf(panelCell);
    if (!place.isNull()) {
        side_->setGeometry(place.adjusted(4, 5, -6, -5));
        side_->setScale(scaleOf(panelCell));
    }
    show(side_, !place.isNull());
    alignLegends();
    update();
}

void WatchPage::alignLegends() {
    const bool namesRuns = !sharesLegend();
    for (const PageCell& cell : cells_) {
        int rows = 0;
        for (const PageCell& other : cells_) {
            if (other.view != panelCell && cell.sharesRowWith(other))
                rows = std::max(rows, panels_.at(other.view)->legendRowsNeeded(namesRuns));
        }
        if (cell.view != panelCell) panels_.at(cell.view)->setLegendRoom({namesRuns, rows});
    }
}

std::vector<std::string> WatchPage::viewsInSight() const {
    if (!maximised_.empty()) return {maximised_};
    return showsFewer() ? viewsForRoom(*session_.runs.run()->setup, false) : views_;
}

std::optional<Page> WatchPage::page(const std::vector<std::string>& views, QSize size) const {
    if (!session_.runs.run() || views.empty()) return std::nullopt;
    Page page = pageFor(*session_.runs.run(), views == views_ ? std::vector<std::string>() : views, size,
                        session_.playhead.moment());
    for (const PageCell& cell : page.cells) {
        if (page.views.emplace_back(panels_.at(cell.view)->shown()).figures.empty()) return std::nullopt;
    }
    return page;
}

void WatchPage::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), currentTheme().paper);
    painter.setPen(currentTheme().muted);
    const char* idle = session_.document.doubt() != nullptr
                           ? "This file can be read in two ways. Choose one above, and it will run."
                           : "There is no run to show.";
    if (cells_.empty())
        painter.drawText(rect(), Qt::AlignCenter,
                         session_.runs.isBusy() ? "The views appear when the first run is done." : idle);
}

}  // namespace sodalab
