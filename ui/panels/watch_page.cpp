#include "ui/panels/watch_page.h"

#include <QPainter>
#include <algorithm>

#include "core/scenario/view_list.h"
#include "ui/panels/look.h"
#include "ui/panels/view_panel.h"

namespace sodalab {

WatchPage::WatchPage(Session& session) : session_(session) {
    setFocusPolicy(Qt::ClickFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    for (const ViewInfo& info : viewList()) {
        if (info.name == "dashboard") continue;
        const std::string& view = info.name;
        auto* panel = panels_[view] = new ViewPanel(session, view, this);
        panel->hide();
        connect(panel, &ViewPanel::exportAsked, this,
                [this, view](const QString& extension) { emit exportAsked(view, extension); });
        connect(panel, &ViewPanel::copyAsked, this,
                [this, view](const QString& extension) { emit copyAsked(view, extension); });
        connect(panel, &ViewPanel::maximiseToggled, this, [this, view] {
            maximised_ = maximised_ == view ? "" : view;
            arrange();
        });
    }
    connect(&session.runs, &RunController::runChanged, this, &WatchPage::followRun);
    connect(&session.figures, &FigureController::viewBuilt, this,
            [this](const std::shared_ptr<const ViewFigures>& view) {
                panels_.at(view->view)->setFigures(*view);
                alignLegends();
            });
}

void WatchPage::followRun(Change how) {
    const Setup& setup = *session_.runs.run()->setup;
    if (std::exchange(formula_, setup.scenario.game.f) != setup.scenario.game.f || how == Change::Opened) {
        for (const auto& entry : panels_) entry.second->releaseAxes();
    }
    const std::size_t before = std::exchange(cells_, dashboardCells(*setup.game)).size();
    if (std::ranges::count(cells_, maximised_, &PageCell::view) == 0) maximised_.clear();
    if (cells_.size() == before) return;
    arrange();
    update();
}

void WatchPage::restore() {
    if (!std::exchange(maximised_, "").empty()) arrange();
}

void WatchPage::arrange() {
    const QRectF body = QRectF(rect()).adjusted(6, 2, -2, -2);
    // Type grows with the window, more slowly than the plots do, and a view that has the page to itself is for the
    // room.
    const double roominess = std::max(1.0, std::min(body.width() / 1050, body.height() / 680));
    const double scale = std::round(12 * std::pow(roominess, 0.6) * (maximised_.empty() ? 1 : 1.4)) / 12;
    for (const auto& [view, panel] : panels_) {
        const auto cell = std::ranges::find(cells_, view, &PageCell::view);
        const bool shown = maximised_.empty() ? cell != cells_.end() : view == maximised_;
        if (shown) {
            const PageCell place = maximised_.empty() ? *cell : PageCell{view, 0, 0, 1, 1};
            const auto corner = [&](double across, double down) {
                return (body.topLeft() + QPointF(across * body.width(), down * body.height())).toPoint();
            };
            panel->setScale(scale);
            panel->setMaximised(view == maximised_);
            panel->setGeometry(QRect(corner(place.left, place.top),
                                     corner(place.left + place.width, place.top + place.height) - QPoint(1, 1)));
        }
        panel->setVisible(shown);
    }
    alignLegends();
}

void WatchPage::alignLegends() {
    for (const PageCell& cell : cells_) {
        int rows = 1;
        for (const PageCell& other : cells_) {
            if (maximised_.empty() && cell.sharesRowWith(other))
                rows = std::max(rows, panels_.at(other.view)->legendRowsNeeded());
        }
        panels_.at(cell.view)->setLegendRows(rows);
    }
}

std::optional<Page> WatchPage::page(const std::string& view) const {
    if (!session_.runs.run()) return std::nullopt;
    Page page =
        pageFor(*session_.runs.run(), view == "dashboard" ? cells_ : gridCells({view}), session_.playhead.moment());
    for (const PageCell& cell : page.cells) {
        if (page.views.emplace_back(panels_.at(cell.view)->shown()).figures.empty()) return std::nullopt;
    }
    return page;
}

void WatchPage::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void WatchPage::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), currentTheme().paper);
    painter.setPen(currentTheme().muted);
    if (cells_.empty()) painter.drawText(rect(), Qt::AlignCenter, "The views appear when the first run is done.");
}

}  // namespace sodalab
