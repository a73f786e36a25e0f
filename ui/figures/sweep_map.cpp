#include <fmt/core.h>
#include <algorithm>
#include "core/support/numbers.h"
#include "core/sweep/analysis.h"
#include "ui/figures/axes.h"
#include "ui/figures/sweep_scene.h"

namespace sodalab {
namespace {

/// The point whose result a tile shows: its own, or until that has come, that of the nearest coarser grid.
std::size_t standIn(std::span<const PointSummary> points, std::size_t across, std::size_t up, std::size_t rows) {
    for (std::size_t stride = 1;; stride *= 2) {
        const std::size_t point = (across - across % stride) * rows + (up - up % stride);
        if (points[point].fate != Fate::Pending || point == 0) return point;
    }
}

/// About twenty round levels over the values, but for a few outliers.
std::vector<double> heatLevels(std::vector<double> values, bool mayBeLog, std::optional<bool> log) {
    if (values.empty()) return {};
    std::ranges::sort(values);
    const auto positive = std::ranges::upper_bound(values, 0.0);
    const double high = values[values.size() - 1 - values.size() / 100];
    const bool inLogs = mayBeLog && high > 0 && log.value_or(high > 20 * *positive);
    Axis axis{"", "", Interval{inLogs ? *positive : values.front(), high}};
    if (!(axis.limits->width() > 1e-9 * std::abs(high)))
        return {roundedTo(high - std::max(0.5 * std::abs(high), 1e-9), 1),
                roundedTo(high + std::max(0.5 * std::abs(high), 1e-9), 1)};
    std::vector<double> levels;
    if (!inLogs || high < 4 * *positive) {
        for (const Tick& tick : ticksOf(axis, 28)) levels.push_back(tick.value);
        return levels;
    }
    const double decades = std::log10(high / *positive);
    const double step = decades < 2.8 ? 0.1 : (decades < 5.5 ? 0.2 : (decades < 14 ? 0.5 : std::ceil(decades / 28)));
    for (auto i = static_cast<int>(std::ceil(std::log10(*positive) / step)); i * step <= std::log10(high); ++i) {
        const double decade = std::floor(i * step + 1e-9);
        levels.push_back(roundedTo(std::pow(10, i * step - decade), 2) * std::pow(10, decade));
    }
    return levels;
}

std::string endText(const Basin& basin, const GameSpec& game) {
    // To a hundredth of the range, which is as well as a basin's end is known.
    const auto text = [](const Box& box, std::span<const double> point) {
        constexpr std::size_t most = 3;
        std::string joined;
        for (std::size_t k = 0; k < std::min(box.size(), most); ++k) {
            const double unit = std::pow(10, std::floor(std::log10(box[k].width() / 100)));
            joined += (k > 0 ? ", " : "") + labelText(std::round(point[k] / unit) * unit + 0.0, 6);
        }
        return box.size() > 1 ? "(" + joined + (box.size() > most ? ", …)" : ")") : joined;
    };
    const Box ySides = game.y.set().bounds();
    return "<i>x</i> = " + text(game.x.set().bounds(), basin.end) +
           (ySides.empty() ? "" : ", <i>y</i> = " + text(ySides, std::span(basin.end).last(ySides.size())));
}

/// Returns each point's ink and its basin's number, from 1.
std::vector<std::pair<Ink, double>> addBasins(Figure& figure, const SweepScene& scene,
                                              std::span<const PointSummary> points) {
    constexpr auto inks =
        std::to_array({Ink::Blue, Ink::Orange, Ink::Green, Ink::Purple, Ink::Sky, Ink::Vermilion, Ink::Olive});
    const GameSpec& game = scene.setup.scenario.game;
    std::vector<std::pair<Ink, double>> homes(points.size(), {Ink::Grey, undefined});
    std::size_t housed = 0;
    for (std::size_t number = 0; const Basin& basin : basinsOf(points, game, inks.size())) {
        const Ink ink = inks.at(number++);
        for (const std::size_t point : basin.points) homes[point] = {ink, static_cast<double>(number)};
        housed += basin.points.size();
        figure.patches.push_back({endText(basin, game), {0, 0, Fate::Converged, ink}});
        const auto along = [&](const SweepAxis& axis) {
            return axis.key.isStart()
                       ? basin.end[(axis.key.is("x0") ? 0 : game.x.dimensions()) + axis.key.coordinateIndex()]
                       : undefined;
        };
        figure.tracks.push_back({fmt::format("end of basin {}", number),
                                 "",
                                 {ink, Dash::Solid, Marker::Circle},
                                 {{0, {along(scene.plan.axes[0]), along(scene.plan.axes[1])}}},
                                 false});
    }
    if (std::ranges::count_if(points, [](const PointSummary& point) { return isSound(point.fate); }) >
        static_cast<std::ptrdiff_t>(housed))
        figure.patches.push_back({"elsewhere", {0, 0, Fate::Converged, Ink::Grey}});
    if (figure.patches.size() == 1 && housed == points.size()) figure.tag = "all alike; try fewer rounds";
    return homes;
}

/// The line between the tiles above the measure's edge and the others, by marching squares.
Curve edgeOf(const Field& field, double edge) {
    const double level = edge + 1e-8;  // a radius of 1 is not above it
    Curve line{
        "edge of stability", "edge of stability", {Ink::Text, Dash::Solid, Marker::None, 2.4}, {}, Curve::Kind::Links};
    for (std::size_t row = 0; row + 1 < field.ys.size(); ++row) {
        for (std::size_t column = 0; column + 1 < field.xs.size(); ++column) {
            const std::array<std::pair<std::size_t, std::size_t>, 5> corners = {
                {{column, row}, {column + 1, row}, {column + 1, row + 1}, {column, row + 1}, {column, row}}};
            std::vector<Vec2> crossings;
            for (std::size_t side = 0; side < 4; ++side) {
                const auto [i, j] = corners[side];
                const auto [k, l] = corners[side + 1];
                const double from = field.values[j * field.xs.size() + i] - level;
                const double to = field.values[l * field.xs.size() + k] - level;
                if (!std::isfinite(from + to) || (from > 0) == (to > 0)) continue;
                const double share = from / (from - to);
                crossings.push_back(
                    {std::lerp(field.xs[i], field.xs[k], share), std::lerp(field.ys[j], field.ys[l], share)});
            }
            if (crossings.size() % 2 == 0) line.points.insert(line.points.end(), crossings.begin(), crossings.end());
        }
    }
    return line;
}

/// On a map of both steps they are points, which wait at the edge if they are off it. With one step they are lines.
void addSteps(Figure& figure, const SweepScene& scene, std::size_t learner) {
    const auto across = scene.stepOn(0, learner);
    const auto up = scene.stepOn(1, learner);
    for (const auto& [rule, name, steps] : scene.namedSteps(learner)) {
        const Style style{Ink::Text, rule == StepSize::Rule::Auto ? Dash::Long : Dash::DashDot,
                          rule == StepSize::Rule::Auto
                              ? Marker::Diamond
                              : (rule == StepSize::Rule::Theory ? Marker::Triangle : Marker::Circle),
                          1.4};
        const Interval xs = figure.x.limits.value_or(Interval());
        const Interval ys = figure.y.limits.value_or(Interval());
        const bool inSight =
            (across == nullptr || xs.contains(steps.*across)) && (up == nullptr || ys.contains(steps.*up));
        if (across != nullptr && up != nullptr) {
            figure.tracks.push_back({name + " steps",
                                     name + (inSight ? " steps" : " steps, off the map"),
                                     style,
                                     {{0, {steps.*across, steps.*up}}},
                                     false});
        } else if ((across != nullptr || up != nullptr) && inSight && rule != StepSize::Rule::Fixed) {
            Curve line{name + " step",
                       name + " step",
                       {style.ink, style.dash, Marker::None, style.width},
                       {},
                       Curve::Kind::Aside};
            line.points = across != nullptr ? std::vector<Vec2>{{steps.*across, ys.low}, {steps.*across, ys.high}}
                                            : std::vector<Vec2>{{xs.low, steps.*up}, {xs.high, steps.*up}};
            figure.curves.push_back(std::move(line));
        }
    }
}

}  // namespace

Figure sweepMap(const SweepScene& scene, bool ofBasins) {
    const std::size_t learner = scene.shown.front();
    const std::vector<PointSummary>& points = scene.pointsOf(learner);
    const std::vector<SweepAxis>& axes = scene.plan.axes;
    Figure figure;
    figure.title = scene.legend(learner) + ": " + (ofBasins ? "where the run ends" : scene.measureTitle());
    figure.x = scene.axisOf(0);
    figure.y = scene.axisOf(1);
    const auto homes = ofBasins ? addBasins(figure, scene, points) : std::vector<std::pair<Ink, double>>();

    auto field = std::make_shared<Field>();
    field->isTiled = true;
    field->name = ofBasins ? "basin" : scene.measure.key;
    const std::vector<std::size_t> columns = scene.rising(0);
    for (const std::size_t across : columns) field->xs.push_back(axes[0].values[across]);
    std::vector<double> sound;
    for (const std::size_t up : scene.rising(1)) {
        field->ys.push_back(axes[1].values[up]);
        for (const std::size_t across : columns) {
            const std::size_t shown = standIn(points, across, up, axes[1].values.size());
            Spot& spot = field->spots.emplace_back(scene.spot(learner, shown));
            spot.point = across * axes[1].values.size() + up;
            if (ofBasins && isSound(spot.fate)) spot.ink = homes[shown].first;
            field->values.push_back(ofBasins ? homes[shown].second : points[shown].mean);
            // Capped runs would stretch the scale, unless it is they that are measured.
            if (std::abs(field->values.back()) < 1e300 && (scene.plan.counts(spot.fate) || !scene.isAmount()))
                sound.push_back(field->values.back());
        }
    }
    if (!ofBasins) field->levels = heatLevels(std::move(sound), scene.isAmount(), scene.spec.log);
    for (const Fate fate : {Fate::Capped, Fate::Diverged, Fate::Invalid}) {
        if (std::ranges::count(field->spots, fate, &Spot::fate) > 0)
            figure.patches.push_back({std::string(nameOf(fate)), {0, 0, fate}});
    }
    if (points.front().fate == Fate::Pending) figure.message = "Running…";
    if (scene.measure.edge && !ofBasins) {
        Curve edge = edgeOf(*field, *scene.measure.edge);
        if (!edge.points.empty()) figure.curves.push_back(std::move(edge));
    }
    figure.field = std::move(field);
    addSteps(figure, scene, learner);
    return figure;
}

}  // namespace sodalab
