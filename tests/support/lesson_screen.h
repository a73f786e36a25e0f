#pragma once

#include <algorithm>

#include "core/document/lesson.h"
#include "core/run/classical_run.h"
#include "core/scenario/edit.h"
#include "ui/figures/inspection.h"
#include "ui/figures/pseudo_code.h"
#include "ui/figures/scene.h"
#include "ui/figures/views.h"
#include "ui/render/plot_layout.h"
#include "ui/session/gallery.h"
#include "ui/session/lesson_edits.h"

namespace sodalab::test {

using Polyline = std::vector<Vec2>;

/// What a step of a lesson puts on screen, at its own round or else at the last.
class Screen {
public:
    Screen(const std::string& lesson, std::size_t number, const std::vector<std::string>& dragged = {})
        : step(galleryScenario(lesson).steps.at(number - 1)) {
        Scenario scenario = stepScenario(galleryScenario(lesson), number - 1);
        for (const std::string& assignment : dragged) applyAssignment(scenario, assignment);
        if (!dragged.empty()) scenario.pins = {};
        const bool measures = step.panel == "theorems" || std::ranges::count(step.layout.views, "variation") > 0;
        scenario.run.variation = measures;
        const Run whole = simulate(scenario, {}, {.forPictures = true});
        run = std::make_shared<const Run>(withClassical(whole, depthFor(*whole.setup, step.layout.views)));
        moment = step.plays() ? Moment{run->setup->rounds, infinity} : momentOf(step);
    }

    /// Throws unless the step shows that view.
    Figure figure(const std::string& view) {
        if (std::ranges::count(step.layout.views, view) == 0) throw std::runtime_error("the step has no view " + view);
        return buildView(*run, view, moment.round, cache_).figures.front();
    }

    Polyline curve(const std::string& view, const std::string& name) {
        const Figure shown = figure(view);
        for (const Curve& found : shown.curves) {
            if (found.name == name) return found.points;
        }
        for (const Track& track : shown.tracks) {
            Polyline points;
            for (const Track::Stop& stop : track.stops) points.push_back(stop.point);
            if (track.name == name) return points;
        }
        throw std::runtime_error("no curve " + name);
    }

    /// A ghost's name ends with how it differs, in brackets.
    Polyline ghost(const std::string& view) {
        for (const Curve& found : figure(view).curves) {
            if (found.name.ends_with(')') && found.name.find(" (") != std::string::npos) return found.points;
        }
        throw std::runtime_error("no ghost in " + view);
    }

    double end(const std::string& view, const std::string& name) { return curve(view, name).back()[1]; }
    Inspection inspection() { return inspect(run, moment.round, cache_); }
    const Path& path(std::size_t learner = 0) const { return *run->traces[learner].path; }

    /// The legends and the side panel.
    std::string words() {
        std::string text;
        for (const std::string& view : step.layout.views) {
            for (const LegendEntry& entry : PlotLayout(figure(view), {300, 600}).legend)
                text.append(entry.label).append(" ");
        }
        if (step.panel == "algorithm") {
            for (const CodeLine& line : pseudoCode(inspection(), moment.halfStep).lines)
                text.append(line.code).append(" ").append(line.numbers).append(" ");
        }
        if (step.panel == "theorems") {
            for (const TheoremCheck& check : inspection().theorems) text.append(check.finding).append(" ");
        }
        return text;
    }

    LessonStep step;
    std::shared_ptr<const Run> run;
    Moment moment;

private:
    FigureCache cache_;
};

inline double radius(const Vec2& point) {
    return std::sqrt(squaredNorm(point));
}

inline bool opensOut(const Polyline& points) {
    return std::ranges::is_sorted(points, {}, radius) && radius(points.back()) > radius(points.front());
}

/// The places of a curve's local minima, or with `sign` −1 its maxima.
inline Polyline dips(const Polyline& points, double sign = 1) {
    Polyline found;
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        if (sign * points[i][1] < sign * points[i - 1][1] && sign * points[i][1] <= sign * points[i + 1][1])
            found.push_back(points[i]);
    }
    return found;
}

inline Interval heights(const Polyline& points, double from = -infinity, double to = infinity) {
    Interval range{infinity, -infinity};
    for (const Vec2& point : points) {
        if (point[0] >= from && point[0] <= to) range = {std::min(range.low, point[1]), std::max(range.high, point[1])};
    }
    return range;
}

inline bool follows(const Polyline& points, const std::function<double(double)>& expected, double tolerance = 1e-9) {
    return !points.empty() && std::ranges::all_of(points, [&](const Vec2& point) {
        return std::abs(point[1] - expected(point[0])) <= tolerance;
    });
}

}  // namespace sodalab::test
