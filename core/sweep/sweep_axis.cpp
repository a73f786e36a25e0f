#include "core/sweep/sweep_axis.h"

#include <fmt/core.h>
#include <set>
#include "core/formula/lexer.h"
#include "core/measures/measure.h"
#include "core/problem/kinds.h"
#include "core/scenario/edit.h"
#include "core/support/limits.h"
#include "core/support/numbers.h"

namespace sodalab {
namespace {

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
        end = text.find(separator, start);
        parts.push_back(trimmed(text.substr(start, end - start)));
    }
    return parts;
}

[[noreturn]] void refuseValues(const std::string& cause) {
    throw InputError("", cause + "; write a list such as 2,4,8, or FROM:TO:COUNT, or FROM:TO:COUNT:log");
}

double numberIn(std::string_view text) {
    const std::optional<double> number = parseTypedNumber(text);
    if (!number) refuseValues(text.empty() ? "a number is missing" : fmt::format("'{}' is no number", abridged(text)));
    if (std::abs(*number) > 1e100)
        throw InputError("", fmt::format("{} is past the limit of 1e100; use a number nearer to 0", *number));
    return *number;
}

std::vector<double> rangeOf(const std::vector<std::string_view>& parts, bool logarithmic) {
    if (parts.size() != (logarithmic ? 4 : 3)) refuseValues("this is no range");
    const double from = numberIn(parts[0]);
    const double to = numberIn(parts[1]);
    const double count = numberIn(parts[2]);
    if (count < 1 || count != std::floor(count))
        throw RangeError(RangeError::Fault::Count,
                         "COUNT is a whole number from 1 up; write FROM:TO:COUNT, as in 0:1:11");
    if (count > limits::sweepRuns)
        throw InputError("", "so many values are past the limit of 1,000,000 runs; use fewer");
    if (logarithmic && !(from > 0 && to > 0))
        throw RangeError(RangeError::Fault::Logarithm,
                         "a log range holds only numbers above 0; change its ends, or leave out :log");
    std::vector<double> values = {from};
    for (int i = 1; i < count; ++i) {
        const auto between = [&](double low, double high) { return (low * (count - 1 - i) + high * i) / (count - 1); };
        // Rounded, so that 0.1:0.9:9 holds 0.3 and not a number next to it.
        const double value = roundedTo(
            logarithmic ? std::exp(between(std::log(from), std::log(to))) : between(from, to), logarithmic ? 13 : 15);
        values.push_back(i + 1 == count ? to : (std::abs(value) < 1e-15 * std::abs(from) && !logarithmic ? 0 : value));
    }
    return values;
}

/// Whether the middle value lies nearer to the geometric mean of the ends than to the plain one.
bool looksGeometric(std::vector<double> values) {
    std::ranges::sort(values);
    if (values.front() <= 0 || values.back() < 4 * values.front()) return false;
    const double middle = std::sqrt(values[(values.size() - 1) / 2] * values[values.size() / 2]);
    return 2 * middle < std::sqrt(values.front() * values.back()) + (values.front() + values.back()) / 2;
}

/// The single numbers that an axis sets, each under one spelling.
std::vector<std::string> targetsOf(const Scenario& scenario, const Key& key) {
    if (key.group == Group::Parameter) return {"params." + canonicalName(key.name).value_or("")};
    if (key.group != Group::Learner) return {key.text + (key.isStart() && key.coordinate.empty() ? ".1" : "")};
    std::vector<std::string> targets;
    for (const std::size_t learner : learnersReachedBy(scenario, key))
        targets.push_back(fmt::format("{}.{}", learner, canonicalName(key.name).value_or(key.name)));
    return targets;
}

/// Throws what setting the key would.
void trySetting(Scenario scenario, const Key& key) {
    applySetting(scenario, key, Value::ofNumber(1));
}

SliderRange rangeOfParameter(const Scenario& scenario, const Key& key) {
    trySetting(scenario, key);
    const auto& parameter = *std::ranges::find(scenario.parameters, canonicalName(key.name), &Parameter::name);
    if (parameter.array) {
        throw InputError("", fmt::format("'{}' is {}; vary a number, such as a factor that the formula puts before it",
                                         parameter.name, shapeText(parameter.array->shape)));
    }
    const double reach = std::max(1.0, std::abs(parameter.value));
    return {parameter.min.value_or(parameter.value - reach), parameter.max.value_or(parameter.value + reach)};
}

SliderRange rangeOfStart(const Scenario& scenario, const Key& key) {
    const Box box = (key.is("x0") ? scenario.game.x : scenario.game.y).set().bounds();
    if (const Traits traits = traitsOf(scenario); !traits.hasPoints)
        throw InputError("", fmt::format("{}'s start follows from its seed; vary run.seed", traits.phrase));
    if (box.empty()) throw InputError("", "the game has no adversary, so y has no start; vary another setting");
    if (box.size() > 1 && key.coordinate.empty())
        throw InputError("", fmt::format("{0} has {1} coordinates here; vary one, as in run.{0}0.1 or run.{0}0.2",
                                         key.name[0], box.size()));
    trySetting(scenario, key);
    const Interval side = box[key.coordinateIndex()];
    return {side.low, side.high};
}

}  // namespace

SettingInfo sweptSetting(const Scenario& scenario, const Key& key) {
    if (key.group == Group::Parameter) return {.key = key.text, .slider = rangeOfParameter(scenario, key)};
    if (key.isStart()) return {.key = key.text, .slider = rangeOfStart(scenario, key)};
    const SettingInfo* known = settingAt(key);
    if (known == nullptr && key.group != Group::Learner) trySetting(scenario, key);
    SettingInfo info = known != nullptr ? *known : SettingInfo();
    if (key.group == Group::Learner) info = settingReachedBy(scenario, key);
    if (const Traits traits = traitsOf(scenario); !traits.offers(info.needs) && info.needs != &Traits::hasAdversary)
        throw InputError(
            "", fmt::format("'{}' plays no part in {}; vary another setting", abridged(key.text), traits.phrase));
    const bool isNumber = info.allowed.least > -infinity || key.text == "game.mu";
    if (!isNumber || key.group == Group::Sweep || key.group == Group::View)
        throw InputError(
            "",
            fmt::format("'{}' is no number that shapes a run; vary one such as run.window, params.a or learner.eta_x",
                        abridged(key.text)));
    info.key = key.text;
    return info;
}

SweepAxis readAxis(const Scenario& scenario, std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos)
        throw InputError("", "there is no '='; write KEY=VALUES, as in run.window=2:64:6:log");
    SweepAxis axis{keyOfAxis(text)};
    axis.whole = sweptSetting(scenario, axis.key).allowed.whole;
    const std::string_view values = text.substr(equals + 1);
    if (const std::vector<std::string_view> parts = split(values, ':'); parts.size() > 1) {
        axis.logarithmic = lowerCase(parts.back()) == "log";
        axis.values = rangeOf(parts, axis.logarithmic);
    } else {
        for (const std::string_view item : split(values, ',')) axis.values.push_back(numberIn(item));
        axis.logarithmic = looksGeometric(axis.values);
    }
    for (double& value : axis.values) value = (axis.whole ? std::round(value) : value) + 0.0;
    axis.asked = axis.values.size();
    std::set<double> seen;
    std::erase_if(axis.values, [&](double value) { return !seen.insert(value).second; });
    axis.logarithmic = axis.logarithmic && *seen.begin() > 0;
    return axis;
}

std::vector<SweepAxis> readAxes(const Scenario& scenario, const SweepSpec& sweep) {
    const std::string place = scenario.origins.of("sweep.vary");
    std::vector<SweepAxis> axes;
    std::set<std::string> varied;
    double runs = sweep.seeds.value_or(1);
    for (const std::string& text : sweep.vary) {
        try {
            SweepAxis axis = readAxis(scenario, text);
            for (const std::string& target : targetsOf(scenario, axis.key)) {
                if (!varied.insert(target).second)
                    throw InputError("", "this setting is varied already; remove one of the two axes");
            }
            runs *= static_cast<double>(axis.values.size());
            axes.push_back(std::move(axis));
        } catch (const InputError& error) {
            throw InputError(place + " " + abridged(text, 60), error.problem());
        }
        if (runs > limits::sweepRuns)
            throw InputError(place, "the sweep is past the limit of 1,000,000 runs; use fewer values or seeds");
    }
    if (const Measure measure = measureOf(scenario); !measure.isFilled)
        refuse(scenario, "sweep.measure",
               fmt::format("this {} has no {}; {}", traitsOf(scenario).noun, measure.key,
                           measure.cure.empty() ? "choose another measure" : measure.cure));
    return axes;
}

SweepSpec sweepOf(const Scenario& scenario) {
    SweepSpec sweep = scenario.sweep;
    if (sweep.vary.empty()) sweep.vary = {traitsOf(scenario).isSlow ? "run.window=2,5,10" : "run.window=2:64:6:log"};
    return sweep;
}

}  // namespace sodalab
