#include "ui/figures/sample_plane.h"

#include <fmt/core.h>
#include "core/problem/training_notes.h"
#include "core/support/text.h"
#include "ui/figures/markup.h"

namespace sodalab {
namespace {

/// With one feature, the class is the second coordinate.
Vec2 placeOf(const Dataset& data, const std::vector<float>& points, const Batch& batch, std::size_t sample) {
    const auto cell = [&](std::size_t k) { return data.features[k].cellAt(points[sample * data.features.size() + k]); };
    return {cell(0), data.size() > 1 ? cell(1) : batch.labels[sample]};
}

/// Round the stream's first samples, with room for what an attack can reach.
Axis axisOf(const Scene& scene, std::size_t k, std::optional<Interval> chosen) {
    constexpr std::int64_t samplesAsked = 500;
    const TrainingGame& game = scene.training();
    const Batch batch =
        game.stream.take(0, static_cast<int>(std::min(samplesAsked, std::int64_t{game.task.batch} * game.task.rounds)));
    Interval range{infinity, -infinity};
    for (std::size_t i = 0; i < batch.labels.size(); ++i) {
        const double value = placeOf(game.data, batch.points, batch, i)[k];
        range = {std::min(range.low, value), std::max(range.high, value)};
    }
    const double width = range.width() > 0 ? range.width() : std::max(1.0, std::abs(range.low));
    const Feature feature = k < game.data.features.size() ? game.data.features[k] : Feature{"class"};
    const double reach = scene.setup.scenario.training.attackRadius.value_or(0) * feature.unit;
    const double room = std::clamp(reach, 0.1 * width, width);
    const std::string& name = feature.name;
    const std::string title =
        game.data.recipe != nullptr ? "<i>" + mathHtml(name) + "</i>" : escapedHtml(abridged(name));
    return {fmt::format("feature_{}", k + 1), title, chosen.value_or(Interval{range.low - room, range.high + room})};
}

}  // namespace

Ink inkOfClass(std::size_t label) {
    constexpr std::array inks = {Ink::Blue,   Ink::Vermilion, Ink::Green, Ink::Purple,
                                 Ink::Orange, Ink::Sky,       Ink::Olive, Ink::Grey};
    return inks.at(label % inks.size());
}

Figure samplePlane(const Scene& scene, const Run& run, int round) {
    const TrainingGame& game = *run.setup->problem->samples();
    Figure figure;
    figure.x = axisOf(scene, 0, scene.spec.xLimits);
    figure.y = axisOf(scene, 1, scene.spec.yLimits);
    figure.round = scene.round;
    figure.takesGhosts = false;
    if (round == 0) return figure;

    const std::vector<float>& twins = trainingIn(*run.traces[scene.focus].path).rounds[round - 1]->twins;
    const Batch batch = game.firstInWindow(round, run.setup->plans[scene.focus].options.window,
                                           static_cast<int>(twins.size()) / game.data.size());
    std::vector<Curve> samples;
    for (std::size_t label = 0; label < game.data.classes.size(); ++label) {
        const std::string& name = game.data.classes[label];
        Style style{inkOfClass(label), Dash::Solid, static_cast<Marker>(1 + (label + label / 8) % 4), 0.9};
        Curve& own = samples.emplace_back(Curve{name, escapedHtml(abridged(name, 20)), style, {}, Curve::Kind::Cloud});
        Curve links{name + " links", "", {style.ink, Dash::Solid, Marker::None, 0.8, 0.6}, {}, Curve::Kind::Links};
        style.hollow = true;
        Curve moved{name + " twins", "", style, {}, Curve::Kind::Cloud};
        for (std::size_t i = 0; i < batch.labels.size(); ++i) {
            if (batch.labels[i] != static_cast<int>(label)) continue;
            own.points.push_back(placeOf(game.data, batch.points, batch, i));
            moved.points.push_back(placeOf(game.data, twins, batch, i));
            links.points.insert(links.points.end(), {own.points.back(), moved.points.back()});
        }
        if (!game.hasAdversary()) continue;
        figure.curves.insert(figure.curves.begin(), std::move(links));
        figure.curves.push_back(std::move(moved));
    }
    figure.curves.insert(figure.curves.end(), samples.begin(), samples.end());
    if (game.hasAdversary())
        figure.curves.push_back({"twins",
                                 "twin",
                                 {.ink = Ink::Muted, .marker = Marker::Circle, .width = 0.9, .hollow = true},
                                 {},
                                 Curve::Kind::Cloud});
    return figure;
}

}  // namespace sodalab
