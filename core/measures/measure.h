#pragma once

#include "core/run/theorems.h"

namespace sodalab {

/// One learner's part of a run.
struct LearnerRun {
    const Run& run;
    std::size_t learner;
    Job job{};  // for the few measures that take work

    const Trace& trace() const { return run.traces[learner]; }
    const Path& path() const { return *trace().path; }
    const Score& score(int t) const { return (*trace().scores)[t - 1]; }
};

/// A number that a run gives for each learner. Its functions give `undefined` where there is none.
struct Measure {
    enum class Form : std::uint8_t {
        Amount,  // from 0 up, so a log scale suits it

        Count,       // a whole amount
        Tally,       // a whole number that is mostly 0
        Balance,     // it may be below 0
        Accuracy,    // better the higher it is
        Fate,        // 1 for a sound run, else 0; tables name the fate in its place
        Coordinate,  // of the end point, which the summary gives as a list
    };

    std::string key;      // its column
    std::string label{};  // with subscripts as in V_x
    Form form = Form::Amount;
    bool isFilled = true;  // or else its column is there, and empty
    std::string cure{};    // for that, if a setting would fill it
    bool needsVariation = false;
    bool isClassical = false;
    bool isOfStability = false;
    std::function<double(const LearnerRun&, int t)> inRound{};  // with one, it is in the table of rounds
    std::function<double(const LearnerRun&)> total{};           // with one, it is in the summary and in sweeps
    std::string heading{};                                      // with one, it is in the terminal's table
    int rank = 1;                                               // there, a lower one stands further left
    Bounded theorem = Bounded::Regret;                          // by which it grows with each of these settings
    std::map<std::string, double> powers{};

    std::optional<double> edge{};  // a value that a sweep's picture marks: the edge of stability

    /// The measure times this is better the less it is.
    double sign() const { return form == Form::Accuracy ? -1 : 1; }
};

using Measures = std::vector<Measure>;

/// The measure of cost, which fronts and tuning set the others against.
constexpr const char* gradientCallsKey = "gradient_calls";

/// For a measure whose `inRound` covers the rounds so far: its total is that of the last round. A learner that
/// diverged has none, so that a short sum never wins a comparison (ruling 12).
Measure running(Measure measure);

/// x1, x2… and y1, y2…: the point played in a round, and the end point as their totals. Each player has at least one.
Measures coordinatesOf(const Traits& traits);
/// The columns for such a problem, in their order.
Measures measuresFor(const Traits& traits);
/// Those that have a total.
Measures totalsFor(const Traits& traits);
/// Those that a sweep may name, which computes the classical ones and those of stability unasked.
Measures sweepMeasuresFor(Traits traits);
/// The one that the scenario's sweep names, or else the first that its problem fills. Throws InputError.
Measure measureOf(const Scenario& scenario);
/// Undefined unless the run's problem has that total.
double totalOf(std::string_view key, const Run& run, std::size_t learner);

}  // namespace sodalab
