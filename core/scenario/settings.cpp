#include "core/scenario/settings.h"

#include "core/formula/lexer.h"
#include "core/scenario/method_settings.h"
#include "core/scenario/setting_fields.h"
#include "core/support/limits.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

using namespace fields;

SettingInfo windowInfo(const std::string& key) {
    return {key,
            roundCount,
            "window <i>w</i>",
            "How many of the latest rounds F averages. A longer window lowers the regret like 1/w², and costs more "
            "gradient calls.",
            {1, 50}};
}

SettingInfo deltaInfo(const std::string& key) {
    return {key, positive, "tolerance <i>δ</i>",
            "A round ends when the stop value falls to δ²/2w². A smaller δ asks for a more exact point, and more "
            "iterations.",
            logSlider(1e-3, 3)};
}

SettingInfo capInfo(const std::string& key) {
    return {key, iterationCount, "cap",
            "The most iterations in a round. One that has not passed the stop test by then ends as capped.",
            logSlider(1, 1e6)};
}

/// A method's table is set whole if it has a rule and says until when, as a written one does. So is one of its
/// parameters.
bool isWhole(const Key& key, const Value& table) {
    if (key.group != Group::Rule) return false;
    return key.name.empty() ? table.find("rule") != nullptr && table.find("until") != nullptr
                            : key.name.starts_with("params.");
}

/// { run.window = 16 } means the same as { "run.window" = 16 }.
void flattenInto(Value& flat, const Value& table, const std::string& prefix) {
    codec::requireTable(table, R"(settings such as { "run.window" = 16 })");
    std::vector<Value> items = table.items;
    std::stable_partition(items.begin(), items.end(),
                          [](const Value& item) { return item.key == "rule"; });  // it adds its method
    for (const Value& item : items) {
        const std::string key = prefix + item.key;
        if (item.kind == Value::Kind::Table && key != "game.x_ball" && key != "game.y_ball" &&
            Key(key).group != Group::Parameter && !isWhole(key, item)) {
            flattenInto(flat, item, key + ".");
        } else {
            flat.with(key, item);
        }
    }
}

Value flattened(const Value& table) {
    Value flat = Value::ofTable();
    flattenInto(flat, table, "");
    return flat;
}

template <class Owner>
Setting<Owner> pinList(Value Owner::*pins) {
    return {{"pin"},
            [pins](Owner& owner, const Value& value) {
                if (value.kind != Value::Kind::List && !codec::isUnset(value))
                    codec::refuse(value, R"(a list such as [{ "run.window" = 2 }])");
                owner.*pins = value.items.empty() ? Value() : Value::ofList({});
                for (const Value& item : value.items) (owner.*pins).items.push_back(flattened(item));
            },
            [pins](const Owner& owner) { return owner.*pins; }};
}

/// For a word from one of the program's lists, which may be written in any letter case.
template <class Owner>
Setting<Owner> keyword(Setting<Owner> setting) {
    setting.set = [set = setting.set](Owner& owner, Value value) {
        value.text = lowerCase(trimmed(value.text));
        set(owner, value);
    };
    return setting;
}

/// A rule's noise is written only where it has some.
Setting<LearnerSpec> ofNoise(const Setting<LearnerSpec>& setting) {
    return {setting,
            [set = setting.set, get = setting.get](LearnerSpec& learner, const Value& value) {
                set(learner, codec::isUnset(value) ? get({}) : value);
            },
            [get = setting.get](const LearnerSpec& learner) {
                return learner.takes(Knob::Estimates) || get(learner) != get({}) ? get(learner) : Value();
            }};
}

Setting<Scenario> classical() {
    return {{.key = "run.classical", .needs = &Traits::hasLandscape},
            [](Scenario& s, const Value& value) { codec::read(value, {}, s.run.classical); },
            [](const Scenario& s) { return s.run.classical ? Value::ofFlag(true) : Value(); }};
}

Setting<ViewSpec> sliceCoordinates(const char* key, std::vector<double> ViewSpec::*pair) {
    Setting<ViewSpec> setting = field({key}, pair);
    setting.set = [set = setting.set, pair](ViewSpec& spec, const Value& value) {
        set(spec, value);
        const std::vector<double>& chosen = spec.*pair;
        const auto isCoordinate = [](double k) { return k >= 1 && k <= limits::dimensions && k == std::floor(k); };
        if (!chosen.empty() &&
            (chosen.size() != 2 || chosen[0] == chosen[1] || !std::ranges::all_of(chosen, isCoordinate)))
            codec::refuse(value, "the numbers of two coordinates, such as [1, 3]");
    };
    return setting;
}

Setting<Scenario> sweepAxes() {
    return {withType<std::string>({"sweep.vary"}),
            [](Scenario& s, const Value& value) {
                s.sweep.vary.clear();
                if (value.kind != Value::Kind::Text) return codec::read(value, {}, s.sweep.vary);
                if (!value.text.empty() && !codec::isUnset(value)) s.sweep.vary = {value.text};
            },
            [](const Scenario& s) { return codec::write(s.sweep.vary); }};
}

Setting<LessonStep> settingsOfStep(const char* key, Value LessonStep::*table) {
    return {{key},
            [table](LessonStep& step, const Value& value) { step.*table = flattened(value); },
            [table](const LessonStep& step) { return step.*table; }};
}

Setting<LessonStep> sidePanel() {
    return {{"panel"},
            [](LessonStep& step, const Value& value) {
                const std::vector<std::string> tabs = {"algorithm", "theorems", "values"};
                step.panel = tabs[codec::placeAmong(value, tabs)];
            },
            [](const LessonStep& step) { return codec::write(step.panel); }};
}

std::vector<Setting<Scenario>> generalSettings() {
    return {
        field({"title"}, &Scenario::title),
        field({"notes"}, &Scenario::notes),
        field({"views"}, &Scenario::layout),
        pinList(&Scenario::pins),
        field({"pin_colours"}, &Scenario::pinColours),
        field({"game.f"}, &Scenario::game, &GameSpec::f),

        field({"game.ell", positive}, &Scenario::stated, &StatedConstants::ell),
        field({"game.mu"}, &Scenario::stated, &StatedConstants::mu),
        field({"game.bound", notNegative}, &Scenario::stated, &StatedConstants::bound),
        field({"run.rounds", roundCount, "rounds <i>T</i>", "How many functions f<sub>t</sub> the learners meet.",
               logSlider(10, 10'000)},
              &Scenario::run, &RunSpec::rounds),
        field(windowInfo("run.window"), &Scenario::run, &RunSpec::window),
        field(deltaInfo("run.delta"), &Scenario::run, &RunSpec::delta),
        field({"run.x0",
               {},
               "start <i>x</i>",
               "Where x starts, projected onto its set. A click in the plane sets it too."},
              &Scenario::run, &RunSpec::x0),
        field({"run.y0", {}, "start <i>y</i>", "Where y starts, projected onto Y."}, &Scenario::run, &RunSpec::y0),
        field({"run.seed",
               wholeIn(0, 0x1p53 - 1),
               "seed",
               "Fixes the formula's random draws and SODA-SFO's noise.",
               {1, 50}},
              &Scenario::run, &RunSpec::seed),
        field(capInfo("run.max_inner"), &Scenario::run, &RunSpec::maxInner),
        field({"run.variation"}, &Scenario::run, &RunSpec::variation),
        classical(),
        sweepAxes(),
        field({"sweep.seeds", wholeIn(1, limits::sweepRuns)}, &Scenario::sweep, &SweepSpec::seeds),
        keyword(field({"sweep.measure"}, &Scenario::sweep, &SweepSpec::measure)),
    };
}

}  // namespace

const std::vector<Setting<Scenario>>& scenarioSettings() {
    static const std::vector<Setting<Scenario>> settings = [] {
        std::vector<Setting<Scenario>> all = generalSettings();
        const std::vector<Setting<Scenario>> ofPlayers = playerSettings();
        all.insert(std::ranges::find(all, "game.f", &SettingInfo::key) + 1, ofPlayers.begin(), ofPlayers.end());
        for (const auto& part : {trainingSettings(), dataSettings()}) all.insert(all.end(), part.begin(), part.end());
        for (Setting<Scenario>& setting : all) {
            const Key key = setting.key;
            if (key.group == Group::Game) setting.needs = &Traits::hasLandscape;
            if (key.group == Group::Training) setting.needs = &Traits::hasSamples;
            if (key.isStart()) setting.needs = &Traits::hasPoints;
        }
        return all;
    }();
    return settings;
}

const std::vector<Setting<LearnerSpec>>& learnerSettings() {
    static const std::vector<Setting<LearnerSpec>> settings = {
        field({"name"}, &LearnerSpec::name),
        // applyLearnerSetting sets it, since it needs the scenario's own methods.
        {{"algorithm"},
         nullptr,
         [](const LearnerSpec& learner) { return Value::ofText(learner.algorithm->spec.name); }},
        field({.key = "until", .knob = Knob::Until}, &LearnerSpec::until),
        field({"eta_x", positive, "step <i>η<sub>x</sub></i>",
               "How far x moves against its gradient in one iteration. Too large a step never settles. It may be a "
               "formula, such as 0.2/sqrt(t).",
               logSlider(1e-4, 10)},
              &LearnerSpec::etaX),
        field({"eta_y",
               positive,
               "step <i>η<sub>y</sub></i>",
               "How far y moves along its gradient in one step. The analysis wants y to be the faster player.",
               logSlider(1e-4, 10),
               {},
               &Traits::hasAdversary},
              &LearnerSpec::etaY),
        field({.key = "order", .knob = Knob::Order}, &LearnerSpec::order),
        ofNoise(field({"sigma", notNegative, "noise <i>σ</i>", "Each sampled gradient carries noise of variance σ²/w².",
                       logSlider(1e-3, 10), Knob::Noise, &Traits::takesNoise},
                      &LearnerSpec::sigma)),
        ofNoise(field({.key = "noise", .knob = Knob::Noise, .needs = &Traits::takesNoise}, &LearnerSpec::noise)),
        field(minibatchInfo("minibatch", Knob::Estimates), &LearnerSpec::minibatch),
        field({"ascent_steps",
               wholeIn(1, 100'000),
               "ascents <i>K</i>",
               "How many ascent steps y takes after each step of x.",
               {1, 50},
               Knob::AscentSteps,
               &Traits::hasAdversary},
              &LearnerSpec::ascentSteps),
        field({"steps",
               iterationCount,
               "steps",
               "How many iterations it takes in each round. It has no stop test.",
               {1, 50},
               Knob::Steps},
              &LearnerSpec::steps),
        field(windowInfo("window"), &LearnerSpec::window),
        field(deltaInfo("delta"), &LearnerSpec::delta),
        field(capInfo("max_inner"), &LearnerSpec::maxInner),
        field({"x0"}, &LearnerSpec::x0),
        field({"y0"}, &LearnerSpec::y0),
        field({"colour"}, &LearnerSpec::colour),
        {{"hidden"},
         [](LearnerSpec& learner, const Value& value) { codec::read(value, {}, learner.hidden); },
         [](const LearnerSpec& learner) { return learner.hidden ? Value::ofFlag(true) : Value(); }},
    };
    return settings;
}

std::vector<Setting<LearnerSpec>> settingsOf(const LearnerSpec& learner) {
    std::vector<Setting<LearnerSpec>> own;
    for (const auto& setting : learnerSettings()) {
        if (appliesTo(setting, learner)) own.push_back(setting);
        if (setting.key != "eta_y") continue;
        for (const MethodParameter& parameter : learner.algorithm->parameters())
            own.push_back(parameterSetting(*learner.algorithm, parameter));
    }
    return own;
}

std::optional<Setting<LearnerSpec>> settingOf(const LearnerSpec& learner, const std::string& key) {
    const auto& settings = learnerSettings();
    if (const auto found = std::ranges::find(settings, key, &SettingInfo::key); found != settings.end())
        return appliesTo(*found, learner) ? std::optional(*found) : std::nullopt;
    for (const MethodParameter& parameter : learner.algorithm->parameters()) {
        if (parameter.name == canonicalName(key)) return parameterSetting(*learner.algorithm, parameter);
    }
    return std::nullopt;
}

const std::vector<Setting<ViewSpec>>& viewSettings() {
    static const std::vector<Setting<ViewSpec>> settings = {
        field({"learner"}, &ViewSpec::learner),
        keyword(field({"show"}, &ViewSpec::show)),
        field({"title"}, &ViewSpec::title),
        field({"x_limits"}, &ViewSpec::xLimits),
        field({"y_limits"}, &ViewSpec::yLimits),
        field({"log"}, &ViewSpec::log),
        field({"azimuth", {-360, 360}}, &ViewSpec::azimuth),
        field({"elevation", {0, 90}}, &ViewSpec::elevation),
        sliceCoordinates("x_coordinates", &ViewSpec::xCoordinates),
        sliceCoordinates("y_coordinates", &ViewSpec::yCoordinates),
    };
    return settings;
}

const std::vector<Setting<LessonStep>>& stepSettings() {
    static const std::vector<Setting<LessonStep>> settings = {
        field({"title"}, &LessonStep::title),
        field({"text"}, &LessonStep::text),
        settingsOfStep("set", &LessonStep::set),
        pinList(&LessonStep::pin),
        field({"pin_colours"}, &LessonStep::pinColours),
        field({"round", roundCount}, &LessonStep::round),
        {{"iteration"},
         [](LessonStep& step, const Value& value) {
             const double iteration = codec::number(value, {0, 1e9});
             if (std::fmod(iteration, 0.5) != 0) codec::refuse(value, "a whole number, or one with a half such as 1.5");
             step.iteration = iteration;
         },
         [](const LessonStep& step) { return codec::write(step.iteration); }},
        field({"views"}, &LessonStep::layout),
        field({"sliders"}, &LessonStep::sliders),
        sidePanel(),
        field({"play"}, &LessonStep::play),
        field({"goal"}, &LessonStep::goal),
        field({"goal_learner"}, &LessonStep::goalLearner),
        settingsOfStep("answer", &LessonStep::answer),
    };
    return settings;
}

const SettingInfo* settingAt(const Key& key) {
    const auto among = [](const auto& settings, const std::string& name) -> const SettingInfo* {
        const auto found = std::ranges::find(settings, name, &SettingInfo::key);
        return found == settings.end() ? nullptr : &*found;
    };
    if (key.group == Group::Learner) return among(learnerSettings(), key.name);
    if (key.group == Group::Rule) return among(methodSettings(), key.name);
    return key.group == Group::View ? among(viewSettings(), key.name) : among(scenarioSettings(), key.text);
}

}  // namespace sodalab
