#include "ui/session/player_edits.h"

#include "core/scenario/binding.h"
#include "core/support/error.h"

namespace sodalab {
namespace {

bool binds(const Scenario& scenario) {
    try {
        bindGame(scenario);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

/// New entries repeat the first. Many that are all alike are written once.
template <class Item>
std::vector<Item> fittedTo(std::vector<Item> items, int dimensions) {
    if (items.empty()) return items;
    const bool alike = std::ranges::count(items, items.front()) == std::ssize(items);
    items.resize(alike && dimensions > 2 ? 1 : dimensions, Item(items.front()));
    return items;
}

void fitStarts(Scenario& scenario, PlayerKey player) {
    const PlayerSpec& spec = scenario.game.*player;
    const bool isX = player == &GameSpec::x;
    const auto fit = [&](std::vector<double>& start) {
        start = spec.given.shape() == Set::Shape::Simplex ? std::vector<double>() : fittedTo(start, spec.dimensions());
    };
    fit(isX ? scenario.run.x0 : scenario.run.y0);
    for (LearnerSpec& learner : scenario.learners) fit(isX ? learner.x0 : learner.y0);
    for (auto& view : scenario.views) (isX ? view.second.xCoordinates : view.second.yCoordinates).clear();
}

void setDimensions(Scenario& scenario, PlayerKey player, int dimensions) {
    PlayerSpec& spec = scenario.game.*player;
    if (spec.dimensions() == dimensions) return;
    if (spec.dimensions() == 0) spec.given = Set::box({{-1, 1}});
    Set& set = spec.given;
    if (set.shape() == Set::Shape::Simplex) set = Set::simplex(std::max(dimensions, 2));
    if (set.shape() == Set::Shape::Walled) set = Set::box(fittedTo(set.bounds(), dimensions));
    if (set.shape() == Set::Shape::Ball) set = Set::ball(fittedTo(set.wholeCentre(), dimensions), set.radius());
    spec.range = fittedTo(spec.range, dimensions);
    spec.size.reset();
    if (spec.dimensions() < dimensions) spec.size = dimensions;
    if (!spec.labels.empty()) spec.labels.resize(spec.dimensions());
    fitStarts(scenario, player);
}

/// The likeliest first.
std::vector<int> dimensionsToTry(const PlayerSpec& spec, int highest, const std::set<int>& sizes) {
    std::vector<int> tries = {highest < 0 ? spec.dimensions() : std::max({spec.dimensions(), highest, 1})};
    if (highest < 0) return tries;
    if (tries[0] == 2 && highest < 2 && spec.given.shape() != Set::Shape::Simplex) tries.push_back(1);
    std::ranges::copy_if(sizes, std::back_inserter(tries),
                         [&, first = tries[0]](int size) { return size >= highest && size != first; });
    return tries;
}

}  // namespace

Array resized(const Array& array, ArrayShape shape) {
    Array result{shape, std::vector<double>(shape.size())};
    for (int i = 0; i < std::min(shape.rows, array.shape.rows); ++i) {
        std::copy_n(&array.entries[i * array.shape.columns], std::min(shape.columns, array.shape.columns),
                    &result.entries[i * shape.columns]);
    }
    return result;
}

void fitDimensions(Scenario& scenario) {
    constexpr int mostTries = 36;
    const SizeHints hints = sizeHintsOf(scenario);
    const std::vector<int> ofX = dimensionsToTry(scenario.game.x, hints.highest[0], hints.sizes);
    const std::vector<int> ofY = dimensionsToTry(scenario.game.y, hints.highest[1], hints.sizes);
    const auto withSizes = [&](int m, int n) {
        Scenario trial = scenario;
        setDimensions(trial, &GameSpec::x, m);
        setDimensions(trial, &GameSpec::y, n);
        return trial;
    };
    const auto count = static_cast<int>(ofX.size() * ofY.size());
    int fitting = 0;
    while (count > 1 && fitting < std::min(count, mostTries) &&
           !binds(withSizes(ofX[fitting / ofY.size()], ofY[fitting % ofY.size()])))
        ++fitting;
    if (fitting == std::min(count, mostTries)) fitting = 0;  // its error is the one to show
    scenario = withSizes(ofX[fitting / ofY.size()], ofY[fitting % ofY.size()]);
}

void resizePlayer(Scenario& scenario, PlayerKey player, int dimensions) {
    const int old = (scenario.game.*player).dimensions();
    const PlayerKey other = player == &GameSpec::x ? &GameSpec::y : &GameSpec::x;
    setDimensions(scenario, player, dimensions);
    // The bits say whether rows, columns and the other player follow.
    for (unsigned follow = 0; follow < ((scenario.game.*other).dimensions() == old ? 8U : 4U); ++follow) {
        Scenario trial = scenario;
        if ((follow & 4U) != 0) setDimensions(trial, other, dimensions);
        for (Parameter& parameter : trial.parameters) {
            if (!parameter.array) continue;
            const auto [rows, columns] = parameter.array->shape;
            parameter.array =
                resized(*parameter.array, {(follow & 1U) != 0 && rows == old && old > 1 ? dimensions : rows,
                                           (follow & 2U) != 0 && columns == old && old > 1 ? dimensions : columns});
            if (parameter.array->shape.isNumber()) parameter = {parameter.name, parameter.array->entries[0], {}, {}};
        }
        if (!binds(trial)) continue;
        scenario = std::move(trial);
        return;
    }
}

void reshapePlayer(Scenario& scenario, PlayerKey player, Set::Shape shape) {
    if (shape == Set::Shape::Simplex && (scenario.game.*player).dimensions() < 2) resizePlayer(scenario, player, 3);
    PlayerSpec& spec = scenario.game.*player;
    if (spec.set().shape() == shape) return;
    const int dimensions = std::max(spec.dimensions(), 1);
    const Box sides = spec.dimensions() == 0 ? Box{{-1, 1}} : fittedTo(spec.set().bounds(), dimensions);
    PlayerSpec next{{}, {}, std::ssize(sides) < dimensions ? std::optional(dimensions) : std::nullopt, spec.labels};
    switch (shape) {
        case Set::Shape::None: next = {}; break;
        case Set::Shape::Free: next.range = sides; break;
        case Set::Shape::Walled: next.given = Set::box(sides); break;
        case Set::Shape::Ball: next.given = Set::ball(Set::box(sides).wholeCentre(), sides.front().width() / 2); break;
        case Set::Shape::Simplex: next = {{}, Set::simplex(dimensions), {}, spec.labels}; break;
    }
    spec = std::move(next);
    fitStarts(scenario, player);
}

Array arrayThatFits(const Scenario& scenario, const std::string& name) {
    const auto sideOf = [](const PlayerSpec& player) { return player.dimensions() > 1 ? player.dimensions() : 3; };
    const int m = sideOf(scenario.game.x);
    const int n = sideOf(scenario.game.y);
    std::vector<Array> arrays;
    for (const ArrayShape shape : {ArrayShape{m, n}, {m, m}, {n, n}, {n, m}, {m, 1}, {n, 1}}) {
        Array& array = arrays.emplace_back(Array{shape, std::vector<double>(shape.size(), shape.isMatrix() ? 0 : 1)});
        for (int k = 0; k < std::min(shape.rows, shape.columns); ++k) array.entries[k * shape.columns + k] = 1;
    }
    for (const Array& array : arrays) {
        Scenario trial = scenario;
        trial.parameters.push_back({name, 0, {}, {}, array});
        try {
            fitDimensions(trial);
        } catch (const InputError&) {
            break;  // another name is unknown too
        }
        if (binds(trial)) return array;
    }
    return name[0] >= 'A' && name[0] <= 'Z' ? arrays.front() : arrays[4];
}

}  // namespace sodalab
