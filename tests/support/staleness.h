#pragma once

#include <QCoreApplication>
#include <QResizeEvent>
#include <algorithm>

#include "ui/figures/page_layout.h"
#include "ui/figures/sweep_scene.h"
#include "ui/figures/views.h"
#include "ui/panels/plots/plot_widget.h"
#include "ui/panels/plots/view_panel.h"
#include "ui/panels/window/main_window.h"

/// Compares a window at rest with a computation from nothing but its scenario.
namespace sodalab::test {

inline bool isSame(double a, double b) {
    return a == b || (std::isnan(a) && std::isnan(b));
}

inline bool isSamePoint(const Vec2& a, const Vec2& b) {
    return isSame(a[0], b[0]) && isSame(a[1], b[1]);
}

/// Only a view's first plot keeps its zoom in the scenario, and a fitted axis may stay where it was.
inline std::string differenceBetween(const Figure& shown, const Figure& fresh, bool first) {
    if (shown.title != fresh.title) return "the title " + shown.title + " for " + fresh.title;
    if (shown.round != fresh.round) return "the round";
    if (shown.tag != fresh.tag || shown.message != fresh.message) return "the remark " + shown.tag + shown.message;
    if (!fresh.message.empty()) return "";  // nothing is drawn, and the axes wait for their curves
    if (shown.y.log != fresh.y.log || shown.camera != fresh.camera) return "the scale or the camera";
    if (first && (shown.x.limits != fresh.x.limits || (!fresh.y.fitted && shown.y.limits != fresh.y.limits)))
        return "the limits";
    const auto sameCurve = [](const Curve& a, const Curve& b) {
        return a.legend == b.legend && a.spots == b.spots && std::ranges::equal(a.points, b.points, isSamePoint);
    };
    const auto [curve, other] = std::ranges::mismatch(shown.curves, fresh.curves, sameCurve);
    if (curve != shown.curves.end()) return "the curve " + curve->name;
    if (other != fresh.curves.end()) return "the missing curve " + other->name;
    const auto sameTrack = [](const Track& a, const Track& b) {
        return std::ranges::equal(a.stops, b.stops, isSamePoint, &Track::Stop::point, &Track::Stop::point);
    };
    if (!std::ranges::equal(shown.tracks, fresh.tracks, sameTrack)) return "a track";
    const auto sameRegion = [](const Region& a, const Region& b) {
        return std::ranges::equal(a.lead.values, b.lead.values, isSame);
    };
    if (!shown.regions != !fresh.regions ||
        (shown.regions && !std::ranges::equal(*shown.regions, *fresh.regions, sameRegion)))
        return "the regions";
    if (!shown.field != !fresh.field) return "the field";
    if (shown.field && (shown.field->spots != fresh.field->spots ||
                        !std::ranges::equal(shown.field->values, fresh.field->values, isSame)))
        return "the field's values";
    return "";
}

/// Whether the cached pixels are those of the plot's figure.
inline bool isDrawnAfresh(PlotWidget& plot) {
    const QImage cached = plot.grab().toImage();
    QResizeEvent forget(plot.size(), plot.size());
    QCoreApplication::sendEvent(&plot, &forget);
    return plot.grab().toImage() == cached;
}

/// How to build any view of the scenario. Throws InputError where the window too can only report a problem.
inline std::function<ViewFigures(const std::string&)> freshViewsOf(const Scenario& scenario, int round) {
    if (scenario.layout.explores) {
        SweepResults results(planForPicture(scenario));
        results.fill({});
        return [view = buildSweepView(*prepare(scenario), results)](const std::string&) { return view; };
    }
    const Run run = simulate(scenario, {}, {.forPictures = true});
    return [run, round](const std::string& view) {
        FigureCache cache;
        return buildView(withClassical(run, depthFor(*run.setup, {view})), view, round, cache);
    };
}

/// The first thing on screen that is out of date, or "".
inline std::string stalePartOf(MainWindow& window) {
    Session& session = window.session();
    std::function<ViewFigures(const std::string&)> freshView;
    try {
        freshView = freshViewsOf(session.document.scenario(), session.playhead.moment().round);
    } catch (const InputError&) {
        return "";
    }
    int compared = 0;
    for (const ViewPanel* panel : window.findChildren<ViewPanel*>()) {
        if (!panel->isVisible()) continue;
        const ViewFigures fresh = freshView(panel->objectName().toStdString());
        if (panel->plots().size() != fresh.figures.size()) return fresh.view + ": the number of plots";
        for (std::size_t i = 0; i < fresh.figures.size(); ++i, ++compared) {
            const std::string difference = differenceBetween(panel->plots()[i]->figure(), fresh.figures[i], i == 0);
            if (!difference.empty()) return fresh.view + ": " + difference;
            if (!isDrawnAfresh(*panel->plots()[i])) return fresh.view + ": the pixels";
        }
    }
    return compared > 0 ? "" : "no view is shown";
}

}  // namespace sodalab::test
