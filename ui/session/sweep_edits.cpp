#include "ui/session/sweep_edits.h"

#include <fmt/core.h>
#include "core/support/numbers.h"

namespace sodalab {
namespace {

std::string rangeText(const std::string& key, Interval range, int count, bool log) {
    return fmt::format("{}={}:{}:{}{}", key, exactText(range.low), exactText(range.high), count, log ? ":log" : "");
}

Interval aroundSteps(Interval steps) {
    return {roundedTo(steps.low / 12, 1), roundedTo(steps.high * 6, 1)};
}

/// A few values only, since each is a whole training.
std::string trainingAxis(const Document& document, const std::string& key, StepSizes automatic) {
    const Scenario& scenario = document.scenario();
    const auto around = [](double value) { return Interval{roundedTo(value / 8, 1), roundedTo(value * 4, 1)}; };
    const auto upTo = [](double most) { return Interval{std::ceil(most / 10), most}; };
    const std::map<std::string, Interval> ranges = {{"gamma", {0.5, 512}},
                                                    {"delta", around(scenario.run.delta)},
                                                    {"eta_x", around(automatic.x)},
                                                    {"eta_y", around(automatic.y)},
                                                    {"rounds", upTo(document.rounds())},
                                                    {"batch", upTo(scenario.training.batch)},
                                                    {"minibatch", upTo(scenario.training.batch)}};
    const auto range = ranges.find(Key(key).name);
    return rangeText(key, range != ranges.end() ? range->second : Interval{1, 16}, range != ranges.end() ? 6 : 5, true);
}

/// The first two make the plane that Watch shows.
std::vector<std::string> startKeys(const GameSpec& game) {
    std::vector<std::string> keys;
    constexpr int mostListed = 4;  // a scenario or --vary can name any
    for (const auto& [key, player] : {std::pair("run.x0", &game.x), std::pair("run.y0", &game.y)}) {
        const int count = std::min(player->set().freeDimensions(), mostListed);
        for (int k = 0; k < count; ++k)
            keys.push_back(player->dimensions() == 1 ? key : fmt::format("{}.{}", key, k + 1));
    }
    return keys;
}

}  // namespace

std::vector<std::string> sweepKeys(const Document& document) {
    const Scenario& scenario = document.scenario();
    std::vector<std::string> keys = {"run.window", "run.delta", "run.rounds"};
    if (document.traits().hasSamples) keys.insert(keys.begin(), {"training.gamma", "training.batch"});
    for (const std::string key : {"eta_x", "eta_y", "sigma", "minibatch", "ascent_steps", "steps"}) {
        const SettingInfo& setting = findSetting(learnerSettings(), key);
        const auto hasIt = [&](const LearnerSpec& learner) { return !learner.hidden && appliesTo(setting, learner); };
        if (std::ranges::any_of(scenario.learners, hasIt) && document.traits().offers(setting.needs))
            keys.push_back("learner." + key);
    }
    for (const LearnerSpec& learner : scenario.learners) {
        for (const MethodParameter& parameter : learner.algorithm->parameters()) {
            if (!learner.hidden && std::ranges::count(keys, "learner." + parameter.name) == 0)
                keys.push_back("learner." + parameter.name);
        }
    }
    for (const Parameter& parameter : scenario.parameters) {
        if (document.uses(parameter.name) && !parameter.array) keys.push_back("params." + parameter.name);
    }
    std::ranges::copy(startKeys(scenario.game), std::back_inserter(keys));
    keys.emplace_back("run.max_inner");
    return keys;
}

std::string usualAxis(const Document& document, const std::string& key, bool forMap, StepSizes automatic) {
    const SettingInfo info = sweptSetting(document.scenario(), key);
    const std::string setting = Key(key).isUsersName() ? "" : Key(key).name;
    const bool isOfRule = Key(key).group == Group::Learner && settingAt(key) == nullptr;
    if (document.traits().isSlow && isOfRule)
        return rangeText(key, {info.slider.low, info.slider.high}, 5, info.slider.logarithmic);
    if (document.traits().isSlow) return trainingAxis(document, key, automatic);
    const int count = forMap ? 64 : 13;
    if (setting == "window") return forMap ? rangeText(key, {1, 32}, 32, false) : rangeText(key, {2, 64}, 6, true);
    if (setting == "delta" || setting == "sigma") return rangeText(key, {0.01, 1}, count, true);
    if (setting == "eta_x") return rangeText(key, aroundSteps({automatic.x, automatic.x}), count, true);
    if (setting == "eta_y") return rangeText(key, aroundSteps({automatic.y, automatic.y}), count, true);
    if (setting == "rounds") {
        const auto most = static_cast<double>(document.dataRows().value_or(1000));
        return rangeText(key, {std::min(10.0, most), most}, forMap ? 16 : 7, true);
    }
    if (setting == "max_inner") return rangeText(key, {1, 1000}, 16, true);
    if (info.allowed.whole) return rangeText(key, {1, 20}, 20, false);
    return rangeText(key, {info.slider.low, info.slider.high}, forMap ? count : 21, info.slider.logarithmic);
}

void setAxes(Scenario& scenario, std::vector<std::string> axes) {
    scenario.sweep.vary = std::move(axes);
    const ViewSpec old = scenario.specOf(sweepView);
    scenario.views[sweepView] = {.learner = old.learner, .show = old.show};
    if (scenario.views[sweepView] == ViewSpec()) scenario.views.erase(sweepView);
}

void sweepSteps(Scenario& scenario, const std::vector<StepSizes>& inSight) {
    std::vector<std::string> axes;
    for (const auto step : {&StepSizes::x, &StepSizes::y}) {
        const auto [least, most] = std::ranges::minmax(inSight, {}, step);
        axes.push_back(rangeText(step == &StepSizes::x ? "learner.eta_x" : "learner.eta_y",
                                 aroundSteps({least.*step, most.*step}), 64, true));
    }
    if (scenario.game.y.dimensions() == 0) axes.pop_back();
    scenario.views[sweepView].show.clear();
    setAxes(scenario, axes);
}

void choosePicture(Document& document, SweepPicture picture, StepSizes automatic) {
    const auto usual = [&](const std::string& key, bool forMap) { return usualAxis(document, key, forMap, automatic); };
    document.edit([&](Scenario& scenario) {
        std::vector<std::string> axes = sweepOf(scenario).vary;
        const std::vector<std::string> starts = startKeys(scenario.game);
        const bool overStarts = keyOfAxis(axes[0]).isStart();
        std::string show;
        if (picture == SweepPicture::Curves && axes.size() > 1) {
            axes = {usual("run.window", false)};
        } else if (picture == SweepPicture::Map && (axes.size() != 2 || overStarts)) {
            axes = {usual("learner.eta_x", true),
                    usual(document.traits().hasAdversary ? "learner.eta_y" : "run.window", true)};
        } else if (picture == SweepPicture::Basins) {
            axes = {usual(starts[0], true), usual(starts.size() > 1 ? starts[1] : "learner.eta_x", true)};
            show = "basins";
        } else if (picture == SweepPicture::Front) {
            if (axes.size() != 1 || overStarts) axes = {usual("run.window", false)};
            if (!keyOfAxis(axes[0]).is("delta"))
                axes.push_back(document.traits().isSlow ? usual("run.delta", false)
                                                        : rangeText("run.delta", {0.03, 1}, 6, true));
            if (scenario.sweep.measure == gradientCallsKey) scenario.sweep.measure.clear();
            show = "front";
        }
        scenario.views[sweepView].show = show;
        setAxes(scenario, axes);
    });
}

void openSpot(Document& document, const SweepPlan& plan, const Spot& spot) {
    const StatedConstants stated = [&] {
        Scenario point = document.scenario();
        plan.applyPoint(point, spot.point);
        return point.stated;
    }();
    document.endGesture();
    document.edit(
        [&](Scenario& scenario) {
            plan.applyPoint(scenario, spot.point);
            const std::vector<std::string> names = learnerNames(scenario);
            if (names.size() > 1) scenario.views[dashboardView].learner = names.at(spot.learner);
            scenario.layout.explores = false;
        },
        "spot");
    // An edit of the game puts stated constants back to estimates, but the sweep ran with them.
    document.edit([&](Scenario& scenario) { scenario.stated = stated; }, "spot");
    document.endGesture();
}

}  // namespace sodalab
