#include "ui/session/environment.h"
#include "core/document/recording.h"
#include "core/scenario/settings.h"
#include "ui/session/slider_stops.h"

namespace sodalab {
namespace {

constexpr const char* gesture = "environment";

}  // namespace

Environment::Environment(Document& document, Playhead& playhead) : document_(document), playhead_(playhead) {
    connect(&document, &Document::changed, this, [this](Change how) {
        if (isActive() && (how == Change::Opened || !document_.scenario().data.values.contains(name_))) leave();
    });
    connect(&playhead, &Playhead::roundChanged, this,
            [this] { furthest_ = std::max(furthest_, playhead_.moment().round); });
    connect(&playhead, &Playhead::reachedEnd, this, &Environment::finish);
}

std::vector<std::string> Environment::candidates() const {
    std::vector<std::string> names;
    for (const Parameter& parameter : document_.scenario().parameters) {
        if (!parameter.array) names.push_back(parameter.name);
    }
    for (const auto& column : document_.scenario().data.values) names.push_back(column.first);
    std::erase_if(names, [this](const std::string& name) { return !document_.uses(name); });
    return names;
}

Interval Environment::reachOf(const std::string& name) const {
    const Scenario& scenario = document_.scenario();
    const auto parameter = std::ranges::find(scenario.parameters, name, &Parameter::name);
    if (parameter != scenario.parameters.end()) {
        const SliderRange range = sliderRangeOf(*parameter);
        return {std::min(range.low, parameter->value), std::max(range.high, parameter->value)};
    }
    if (scenario.data.ranges.contains(name)) return scenario.data.ranges.at(name);
    const auto [low, high] = std::ranges::minmax(*scenario.data.values.at(name));
    return high > low ? Interval{low, high}
                      : Interval{low - std::max(1.0, std::abs(low)), high + std::max(1.0, std::abs(high))};
}

void Environment::start(const std::string& name) {
    finish();

    preparing_ = true;
    worker_.post([this, name, from = document_.scenario(), reach = reachOf(name)] {
        std::function<void()> then;
        try {
            then = [this, name, from, ready = readyToRecord(from, name, reach, {stop_.get_token()})] {
                begin(name, from, ready);
            };
        } catch (const std::exception& error) {
            then = [this, message = QString::fromUtf8(error.what())] { emit failed(message); };
        }
        later(this, [this, then] {
            preparing_ = false;
            then();
        });
    });
}

void Environment::begin(const std::string& name, const Scenario& from, const Scenario& ready) {
    if (document_.scenario() != from) return;  // a later edit wins
    try {
        document_.endGesture();
        document_.edit([&](Scenario& scenario) { scenario = ready; }, gesture);
    } catch (const InputError& error) {
        return emit failed(QString::fromUtf8(error.what()));
    }
    name_ = name;
    playhead_.setPlaying(false);
    playhead_.seek({});
    playhead_.setLive(true);
    furthest_ = 1;
    emit changed();
}

double Environment::value() const {
    const std::vector<double>& column = *document_.scenario().data.values.at(name_);
    return column[std::min(static_cast<std::size_t>(playhead_.moment().round), column.size() - 1)];
}

void Environment::moveTo(double value) {
    if (!isActive()) return;
    furthest_ = playhead_.moment().round;
    document_.edit([&](Scenario& scenario) { record(scenario, name_, furthest_ + 1, value); }, gesture,
                   Change::Dragged);
    if (furthest_ < playhead_.rounds()) playhead_.setPlaying(true);
}

void Environment::finish() {
    if (!isActive()) return;
    if (furthest_ > 1 && furthest_ < document_.rounds()) {
        document_.edit([this](Scenario& scenario) { scenario.run.rounds = furthest_; }, gesture);
    }
    document_.endGesture();
    playhead_.setPlaying(false);
    leave();
}

void Environment::leave() {
    name_.clear();
    playhead_.setLive(false);
    emit changed();
}

void Environment::restoreParameter(const std::string& name) {
    finish();
    document_.edit([&, reach = reachOf(name)](Scenario& scenario) { makeParameter(scenario, name, reach); });
}

}  // namespace sodalab
