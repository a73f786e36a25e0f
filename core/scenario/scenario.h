#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/game/noise.h"
#include "core/game/set.h"
#include "core/metrics/stated.h"
#include "core/rule/rule_inputs.h"
#include "core/scenario/algorithms.h"
#include "core/scenario/data_spec.h"
#include "core/scenario/player_spec.h"
#include "core/scenario/resolved.h"
#include "core/scenario/training_spec.h"
#include "core/support/array.h"
#include "core/toml/value.h"

namespace sodalab {

constexpr int scenarioFormat = 1;

struct Parameter {
    std::string name;
    double value = 0;
    std::optional<double> min;  // of its slider
    std::optional<double> max;
    std::optional<Array> array{};  // a vector or a matrix, in place of the value

    bool operator==(const Parameter&) const = default;
};

struct NamedPart {
    std::string name;
    std::string text;

    bool operator==(const NamedPart&) const = default;
};

struct GameSpec {
    std::string f;
    std::vector<NamedPart> parts;
    PlayerSpec x;
    PlayerSpec y;

    bool operator==(const GameSpec&) const = default;
};

struct RunSpec {
    std::optional<int> rounds;
    int window = 8;
    double delta = 0.1;
    std::vector<double> x0;  // empty: the centre
    std::vector<double> y0;
    std::uint64_t seed = 1;
    std::optional<int> maxInner;  // empty: see Setup::cap
    bool variation = true;
    bool classical = false;

    bool operator==(const RunSpec&) const = default;
};

struct StepSize {
    enum class Rule : std::uint8_t { Auto, Theory, Fixed, Schedule };

    Rule rule = Rule::Auto;
    double value = 0;
    std::string formula{};  // of a schedule

    bool operator==(const StepSize&) const = default;
};

enum class Order : std::uint8_t { Alternating, Simultaneous };
enum class Until : std::uint8_t { Steps, StopTest };
enum class Colour : std::uint8_t { Blue, Green, Vermilion, Purple, Orange, Sky, Olive, Grey };
inline constexpr std::array colourNames = {"blue", "green", "vermilion", "purple", "orange", "sky", "olive", "grey"};

struct LearnerSpec {
    std::string name;                               // empty: named after its algorithm
    AlgorithmRef algorithm = algorithms().front();  // changed by follow()
    StepSize etaX;
    StepSize etaY;
    Order order = Order::Alternating;
    double sigma = 0;
    NoiseKind noise = NoiseKind::Gaussian;
    int ascentSteps = 10;
    int steps = 1;
    std::optional<Until> until;  // these two override its method's
    NamedNumbers parameters;
    bool hidden = false;
    std::optional<Colour> colour;

    std::optional<int> window;  // these override [run]
    std::optional<double> delta;
    std::optional<int> maxInner;
    std::optional<int> minibatch;  // overrides [training]
    std::vector<double> x0;
    std::vector<double> y0;

    /// Takes another method, and drops the settings that mean something else there.
    void follow(const AlgorithmRef& method);
    bool hasStopTest() const {
        return until && algorithm->takes(Knob::Until) ? *until == Until::StopTest : algorithm->spec.hasStopTest;
    }
    bool takes(Knob knob) const { return algorithm->takes(knob) && (knob != Knob::Steps || !hasStopTest()); }
    /// Of its method, with its own values.
    NamedNumbers allParameters() const;
    bool operator==(const LearnerSpec&) const = default;
};

struct ViewSpec {
    std::string learner;
    std::string show;  // which of the view's quantities
    std::string title{};
    std::optional<Interval> xLimits{};
    std::optional<Interval> yLimits{};
    std::optional<bool> log{};
    std::optional<double> azimuth{};  // of the surface, in degrees
    std::optional<double> elevation{};
    std::vector<double> xCoordinates{};  // the two that a slice runs along, from 1; empty for the main directions
    std::vector<double> yCoordinates{};

    bool operator==(const ViewSpec&) const = default;
};

struct SweepSpec {
    std::vector<std::string> vary;  // each KEY=VALUES
    std::optional<int> seeds;       // empty: 1
    std::string measure;            // empty: the first that the problem fills

    bool operator==(const SweepSpec&) const = default;
};

/// Two views are not plots of one run: the page of all the usual ones, and the picture of a sweep.
constexpr const char* dashboardView = "dashboard";
constexpr const char* sweepView = "sweep";

/// What the window shows. A file writes it as one list, `views`, with the sweep's view among them for Explore.
struct Layout {
    std::vector<std::string> views;  // of the run; empty: the dashboard
    bool explores = false;           // the sweep is shown in their place

    bool operator==(const Layout&) const = default;
};

struct LessonStep {
    std::string title;
    std::string text;
    Value set;  // a Table of keys as --set takes them
    Value pin;  // a List of such tables
    std::optional<int> round;
    std::optional<double> iteration;  // in halves
    Layout layout;                    // empty: the lesson's own
    std::vector<std::string> sliders;
    std::string panel{};         // the side panel's tab
    std::optional<bool> play{};  // by default a step plays unless it names a round or an iteration
    std::vector<Colour> pinColours{};
    std::string goal{};         // conditions on measures and settings, joined by "and"
    std::string goalLearner{};  // who must meet them; empty for anyone who is shown
    Value answer{};             // a Table of settings with which they are met

    bool plays() const { return play.value_or(!round && !iteration); }

    bool operator==(const LessonStep&) const = default;
};

/// Where each key got its value, for messages. It is no part of a scenario's meaning.
struct Origins {
    std::string source;
    std::map<std::string, std::string> places;

    /// "well.toml, line 12, run.window"
    std::string of(const std::string& key) const;
    bool operator==(const Origins& /*other*/) const { return true; }
};

/// A whole run, as a plain value. A run is a pure function of it.
struct Scenario {
    std::string title;
    std::string notes;
    GameSpec game;
    TrainingSpec training;
    StatedConstants stated;
    std::vector<Parameter> parameters;
    DataSpec data;
    RunSpec run;
    std::vector<AlgorithmRef> methods;  // its own, by name. They hide shipped ones that are named alike
    std::vector<LearnerSpec> learners = {LearnerSpec()};
    SweepSpec sweep;
    std::map<std::string, ViewSpec> views;
    Layout layout;
    Value pins;  // a List of tables, each the settings that lead from this run to one drawn as a ghost
    std::vector<Colour> pinColours;
    std::vector<LessonStep> steps;
    Origins origins;
    Resolution resolution;

    bool trains() const { return !training.data.empty(); }
    bool hasStopTest() const { return std::ranges::any_of(learners, &LearnerSpec::hasStopTest); }
    /// The view's settings, or the defaults.
    ViewSpec specOf(const std::string& view) const { return views.contains(view) ? views.at(view) : ViewSpec(); }
    bool operator==(const Scenario&) const = default;
};

/// Throws an InputError at the place where the key got its value.
[[noreturn]] void refuse(const Scenario& scenario, const std::string& key, const std::string& problem);

/// Each learner's own name, or else its algorithm's, numbered from the second on: soda, soda-2.
std::vector<std::string> learnerNames(const Scenario& scenario);
/// A name as legends show it: "SODA" for soda, "SODA 2" for soda-2, and any other as it is.
std::string learnerLabel(const Scenario& scenario, std::size_t learner);

/// Whether both have the same f_t over the same sets, so that the same constants hold for them.
bool sameFunctions(const Scenario& a, const Scenario& b);

}  // namespace sodalab
