#include <fmt/core.h>
#include <numbers>

#include "core/run/stability.h"
#include "ui/figures/axes.h"
#include "ui/figures/views.h"

namespace sodalab {
namespace {

Curve unitCircle() {
    constexpr int sides = 1440;  // enough for a close view
    Curve circle{"unit circle", "", {Ink::Text, Dash::Solid, Marker::None, 1.3}, {}, Curve::Kind::Aside};
    for (int i = 0; i <= sides; ++i)
        circle.points.push_back(
            {std::cos(2 * std::numbers::pi * i / sides), std::sin(2 * std::numbers::pi * i / sides)});
    circle.hasGhost = false;
    return circle;
}

/// Enough digits to tell it from 1.
std::string radiusText(double radius) {
    const double apart = std::abs(radius - 1);
    return labelText(radius, apart < 1e-8 ? 1 : std::clamp(3 - static_cast<int>(std::log10(apart)), 3, 9));
}

/// Round sizes and places, so that the marks move under a drag and the axes mostly do not. A close view is of the arc
/// around 1, where small steps put the eigenvalues, or else of that beside the largest.
void frame(Figure& figure, bool isClose) {
    std::complex<double> largest;
    double fromOne = 0;
    for (const Curve& curve : figure.curves) {
        if (curve.kind != Curve::Kind::Cloud || curve.points.empty()) continue;
        const std::complex<double> first(curve.points[0][0], curve.points[0][1]);
        if (std::abs(first) > std::abs(largest)) largest = first;
        fromOne = std::max(fromOne, std::abs(first - 1.0));
    }
    const auto roundedUp = [](double size) { return std::exp2(std::ceil(std::log2(size))); };
    std::complex<double> centre;
    double reach = std::abs(largest) < 1.15 ? 1.25 : roundedUp(1.1 * std::abs(largest));
    if (isClose && fromOne < 0.4) {
        centre = 1;
        reach = roundedUp(std::max(1.2 * fromOne, 1e-3));
    } else if (isClose) {
        centre = {std::round(4 * largest.real()) / 4, std::round(4 * largest.imag()) / 4};
        reach = std::max(0.35, 1e-3 * std::abs(largest));
    }
    figure.x = {"real", "real part", Interval{centre.real() - reach, centre.real() + reach}};
    figure.y = {"imaginary", "imaginary part", Interval{centre.imag() - reach, centre.imag() + reach}};
}

std::vector<Figure> drawEigenvalues(const Scene& scene) {
    Figure figure;
    figure.title = "Eigenvalues, and their radius";
    figure.round = scene.round;
    figure.keepsShape = figure.showsTotals = true;
    figure.curves = {unitCircle()};
    std::string reasons;
    for (const std::size_t learner : scene.shown) {
        const LearnerPlan& plan = scene.setup.plans[learner];
        const bool isSteady = !changesWithRound(*plan.problem) && !plan.schedules.isAny() && !plan.rule.program;
        const int round = isSteady ? std::min(scene.round, plan.options.window) : scene.round;
        const auto spectrum = scene.cache.get<Spectrum>(
            fmt::format("spectrum {}", learner), scene.run.traces[learner].path, {1.0 * round},
            [&] { return spectrumNearStart(plan, round, Thoroughness::ForPictures, scene.job); });
        Curve marks{scene.setup.names[learner], scene.legend(learner), scene.styles[learner], {}, Curve::Kind::Cloud};
        // Later ones are smaller, so that equal eigenvalues hide no learner.
        marks.style.width =
            std::max(3.5, (scene.shown.size() > 1 ? 6 : 4) - 1.2 * static_cast<double>(figure.curves.size() - 1));
        for (const std::complex<double> value : spectrum->eigenvalues)
            marks.points.push_back({value.real(), value.imag()});
        marks.total = marks.points.empty() ? "none" : radiusText(spectrum->radius());
        if (marks.points.empty() && reasons.empty()) reasons = spectrum->reason;
        figure.curves.push_back(std::move(marks));
    }
    frame(figure, scene.spec.show == "close");
    if (scene.spec.show == "close") figure.curves.front().legend = "unit circle";
    const bool isEmpty = std::ranges::all_of(std::span(figure.curves).subspan(1),
                                             [](const Curve& marks) { return marks.points.empty(); });
    if (isEmpty && !reasons.empty()) {
        figure.curves.clear();
        figure.message = "There are none: " + reasons + ".";
    } else if (!reasons.empty()) {
        figure.tag = "none: " + reasons;
    }
    if (scene.spec.show != "both") return {std::move(figure)};
    Figure close = figure;
    close.title = "Close up";
    if (!close.curves.empty()) frame(close, true);
    figure.tag.clear();
    return {std::move(figure), std::move(close)};
}

}  // namespace

View eigenvaluesView() {
    return {
        .name = "eigenvalues",
        .label = "Eigenvalues",
        .summary = "each learner's eigenvalues at the equilibrium, against the unit circle",
        .needs = &Traits::hasLandscape,
        .choices = {{"both", "The circle, and close up"}, {"circle", "The whole unit circle"}, {"close", "Close up"}},
        .draw = drawEigenvalues,
        .isWide = [](const Setup& /*setup*/, const std::string& show) { return show.empty() || show == "both"; },
        .isDear = true};
}

}  // namespace sodalab
