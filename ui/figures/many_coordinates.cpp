#include "ui/figures/many_coordinates.h"

#include <fmt/core.h>
#include <numeric>

#include "ui/figures/landscape.h"
#include "ui/figures/markup.h"

namespace sodalab {
namespace {

constexpr auto coordinateInks =
    std::to_array({Ink::Sky, Ink::Orange, Ink::Green, Ink::Purple, Ink::Blue, Ink::Vermilion, Ink::Olive});

/// The points played, as means over stretches of rounds that are too short to be seen apart.
struct Stretches {
    Stretches(const Points& points, int played, int dimensions) : length(1 + (played - 1) / 1000), means(dimensions) {
        for (int first = 0; first < played; first += length) {
            const int count = std::min(length, played - first);
            rounds.push_back(first + (count + 1) / 2.0);
            for (int k = 0; k < dimensions; ++k) {
                double sum = 0;
                for (int row = first; row < first + count; ++row) sum += points.coordinate(row, k);
                means[k].push_back(sum / count);
            }
        }
    }

    int length;
    std::vector<double> rounds;
    std::vector<std::vector<double>> means;  // for each coordinate
};

/// For each coordinate, its place among the `most` that weigh most, in their own order; −1 for the others.
std::vector<int> placesOfHeaviest(const Stretches& spans, std::size_t most,
                                  double (*weigh)(const std::vector<double>&)) {
    std::vector<double> weights;
    weights.reserve(spans.means.size());
    for (const std::vector<double>& values : spans.means) weights.push_back(weigh(values));
    std::vector<int> order(weights.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int k) { return weights[k]; });
    order.resize(std::min(most, order.size()));
    std::ranges::sort(order);
    std::vector<int> places(weights.size(), -1);
    for (int place = 0; const int k : order) places[k] = place++;
    return places;
}

struct Names {
    std::string plain(int k) const { return spec.nameOf(player, k); }
    std::string legend(int k) const { return coordinateTitle(player, spec, k); }

    char player;
    const PlayerSpec& spec;
};

void addStack(Figure& figure, const Stretches& spans, const Names& names) {
    const std::vector<int> places = placesOfHeaviest(
        spans, coordinateInks.size(),
        [](const std::vector<double>& values) { return std::accumulate(values.begin(), values.end(), 0.0); });
    std::vector<double> below(spans.rounds.size());
    int greys = 0;
    for (const bool named : {true, false}) {
        for (int k = 0; k < std::ssize(places); ++k) {
            if ((places[k] >= 0) != named) continue;
            Curve& area = figure.curves.emplace_back(Curve{names.plain(k), "", {}, {}, Curve::Kind::Area});
            area.legend = named ? names.legend(k)
                                : (greys == 0 ? fmt::format("{} more", places.size() - coordinateInks.size()) : "");
            area.style = {named ? coordinateInks[places[k]] : Ink::Grey, Dash::Solid, Marker::None, 4,
                          named ? 0.9 : (greys++ % 2 == 0 ? 0.55 : 0.35)};
            for (std::size_t i = 0; i < below.size(); ++i) {
                area.points.push_back({spans.rounds[i], spans.means[k][i]});
                area.band.push_back({below[i], below[i] + spans.means[k][i]});
                below[i] = area.band.back().high;
            }
        }
    }
    figure.y.title = "probability";
    figure.y.limits = {0, 1};
}

void addLines(Figure& figure, const Scene& scene, Points Path::*player, const Stretches& spans, const Names& names) {
    const std::size_t most = spans.means.size() <= coordinateInks.size() ? coordinateInks.size() : 4;
    const std::vector<int> places = placesOfHeaviest(spans, most, [](const std::vector<double>& values) {
        return std::ranges::max(values) - std::ranges::min(values);
    });
    for (int k = 0; k < std::ssize(places); ++k) {
        Curve line = scene.played(scene.focus, player, k);
        line.name = names.plain(k);
        line.remark.clear();
        line.legend = places[k] >= 0 ? names.legend(k) : "";
        line.style = places[k] >= 0 ? Style{coordinateInks[places[k]], Dash::Solid, Marker::None, 1.9}
                                    : Style{Ink::Muted, Dash::Solid, Marker::None, 0.8, 0.4};
        figure.curves.insert(places[k] >= 0 ? figure.curves.end() : figure.curves.begin(), std::move(line));
    }
}

void addHeatMap(Figure& figure, const Stretches& spans) {
    Field field{figure.y.name, figure.y.title, spans.rounds, {}, {}, {}, {}, true};
    for (const std::vector<double>& values : spans.means) {
        field.ys.push_back(static_cast<double>(field.ys.size() + 1));
        field.values.insert(field.values.end(), values.begin(), values.end());
    }
    std::vector<double> sorted;
    for (std::size_t i = 0; i<field.values.size(); i += field.values.size()> 5000 ? 7 : 1) {
        if (std::abs(field.values[i]) < 1e300) sorted.push_back(field.values[i]);
    }
    std::ranges::sort(sorted);
    field.levels = contourLevels(sorted);
    figure.y = {"coordinate", "coordinate", Interval{0.5, field.ys.back() + 0.5}};
    figure.y.whole = true;
    figure.field = std::make_shared<const Field>(std::move(field));
}

}  // namespace

Figure manyCoordinates(const Scene& scene, Points Path::*player, bool asLines) {
    const bool isX = player == &Path::x;
    const Names names{isX ? 'x' : 'y', isX ? scene.setup.scenario.game.x : scene.setup.scenario.game.y};
    const Path& path = scene.path(scene.focus);
    const std::string symbol = fmt::format("<i>{}<sub>t</sub></i>", names.player);
    Figure figure = scene.againstRounds("Played " + symbol + " of " + scene.legend(scene.focus),
                                        {std::string(1, names.player), symbol});
    figure.takesGhosts = false;
    if (scene.shown.empty()) return figure;
    const Stretches spans(path.*player, path.rounds(), names.spec.dimensions());
    const bool onSimplex = names.spec.given.shape() == Set::Shape::Simplex;
    if (asLines || spans.rounds.size() < 2 || (!onSimplex && spans.means.size() <= coordinateInks.size())) {
        addLines(figure, scene, player, spans, names);
    } else {
        onSimplex ? addStack(figure, spans, names) : addHeatMap(figure, spans);
        if (spans.length > 1) figure.tag = fmt::format("means of {} rounds", spans.length);
    }
    if (path.diverged()) figure.tag = "diverged";
    return figure;
}

}  // namespace sodalab
