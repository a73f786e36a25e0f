#include "core/run/tables.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/run/theorems.h"
#include "core/support/csv.h"

namespace sodalab {
namespace {

using Json = nlohmann::ordered_json;

/// The sums up to and including round t.
Totals sumsAt(const Run& run, std::size_t learner, int t) {
    const Trace& trace = run.traces[learner];
    const auto row = static_cast<std::size_t>(t - 1);
    if (trace.path->ends[row].status == Status::Diverged) return {};
    const Variation v = trace.variation ? trace.variation->sums[row] : Variation{undefined, undefined};
    const Score& score = (*trace.scores)[row];
    return {score.regret, score.rAvg, v.x, v.y, regretBound(run, learner, t)};
}

std::vector<std::string> pointColumns(const Game& game) {
    std::vector<std::string> columns = {"x1"};
    if (game.xDimensions() == 2) columns.emplace_back("x2");
    columns.emplace_back("y1");
    if (game.yDimensions() == 2) columns.emplace_back("y2");
    return columns;
}

std::vector<double> coordinates(const Vec2& point, int dimensions) {
    return {point.begin(), point.begin() + std::max(dimensions, 1)};
}

std::vector<double> pointNumbers(const Game& game, const Vec2& x, const Vec2& y) {
    std::vector<double> numbers = coordinates(x, game.xDimensions());
    for (const double value : coordinates(y, game.yDimensions())) numbers.push_back(value);
    return numbers;
}

Json learnerJson(const Run& run, std::size_t learner) {
    const Path& path = *run.traces[learner].path;
    const LearnerPlan& plan = run.setup->plans[learner];
    const Game& game = *run.setup->game;
    const Totals totals = totalsOf(run, learner);
    return {{"name", run.setup->names[learner]},
            {"algorithm", plan.algorithm->key},
            {"regret", totals.regret},
            {"r_avg", totals.rAvg},
            {"v_x", totals.variationX},
            {"v_y", totals.variationY},
            {"regret_bound", totals.regretBound},
            {"iterations", path.diverged() ? Json() : Json(path.iterations)},
            {"gradient_calls", path.diverged() ? Json() : Json(path.gradientCalls)},
            {"status", nameOf(path.worst())},
            {"capped_rounds", path.cappedRounds},
            {"diverged_at", path.diverged() ? Json(path.rounds()) : Json()},
            {"x", coordinates(path.x.back(), game.xDimensions())},
            {"y", coordinates(path.y.back(), game.yDimensions())},
            {"eta_x", plan.options.etaX},
            {"eta_y", plan.options.etaY}};
}

Json constantsJson(const Constants& constants) {
    Json estimated = Json::array();
    if (constants.ellEstimated) estimated.push_back("ell");
    if (constants.muEstimated && constants.hasAdversary) estimated.push_back("mu");
    if (constants.boundEstimated) estimated.push_back("bound");
    return {{"ell", constants.ell},
            {"mu", constants.mu},
            {"kappa", constants.kappa},
            {"bound", constants.bound},
            {"estimated", estimated}};
}

}  // namespace

Totals totalsOf(const Run& run, std::size_t learner) {
    const Path& path = *run.traces[learner].path;
    if (path.diverged()) return {};
    Totals totals = sumsAt(run, learner, path.rounds());
    totals.iterations = static_cast<double>(path.iterations);
    totals.gradientCalls = static_cast<double>(path.gradientCalls);
    return totals;
}

std::vector<std::string> roundColumns(const Game& game) {
    std::vector<std::string> columns = pointColumns(game);
    columns.insert(columns.begin(), "t");
    columns.insert(columns.end(), {"loss", "phi", "grad_phi_sq", "regret", "r_avg", "v_x", "v_y", "regret_bound",
                                   "stop_value", "threshold", "iterations", "gradient_calls"});
    return columns;
}

std::vector<double> roundNumbers(const Run& run, std::size_t learner, int t) {
    const Path& path = *run.traces[learner].path;
    const auto row = static_cast<std::size_t>(t - 1);
    const Score& score = (*run.traces[learner].scores)[row];
    const RoundEnd& end = path.ends[row];
    const Totals sums = sumsAt(run, learner, t);
    std::vector<double> numbers = pointNumbers(*run.setup->game, path.x[row], path.y[row]);
    numbers.insert(numbers.begin(), t);
    numbers.insert(numbers.end(), {score.loss, score.phi, score.gradPhiSquared, sums.regret, sums.rAvg, sums.variationX,
                                   sums.variationY, sums.regretBound, end.stopValue, path.threshold,
                                   static_cast<double>(end.iterations), static_cast<double>(path.gradientCallsIn(t))});
    return numbers;
}

void writeRoundsCsv(const Run& run, std::ostream& out) {
    CsvWriter csv(out);
    csv.text("learner");
    for (const std::string& column : roundColumns(*run.setup->game)) csv.text(column);
    csv.text("status").endRow();
    for (std::size_t learner = 0; learner < run.traces.size(); ++learner) {
        const Path& path = *run.traces[learner].path;
        for (int t = 1; t <= path.rounds(); ++t) {
            csv.text(run.setup->names[learner]);
            for (const double value : roundNumbers(run, learner, t)) csv.number(value);
            csv.text(nameOf(path.ends[t - 1].status)).endRow();
        }
    }
}

void writeStepsCsv(const Run& run, std::ostream& out, const Job& job) {
    const Game& game = *run.setup->game;
    CsvWriter csv(out);
    csv.text("learner").text("t").text("k");
    for (const std::string& column : pointColumns(game)) csv.text(column);
    csv.text("stop_value").endRow();
    job.begin("writing the steps", std::ssize(run.traces) * game.rounds());
    for (std::size_t learner = 0; learner < run.traces.size(); ++learner) {
        const Path& path = *run.traces[learner].path;
        for (int t = 1; t <= path.rounds() && out; ++t) {
            const auto writeRow = [&](const Iterate& iterate) {
                if (iterate.k == 0) return;
                csv.text(run.setup->names[learner]).number(t).number(iterate.k);
                for (const double value : pointNumbers(game, iterate.x, iterate.y)) csv.number(value);
                csv.number(iterate.stop.total()).endRow();
            };
            replayRound(run.setup->plans[learner], path, t, writeRow, job);
            job.advance();
        }
    }
}

std::string summaryJson(const Run& run) {
    Json learners = Json::array();
    for (std::size_t learner = 0; learner < run.traces.size(); ++learner) learners.push_back(learnerJson(run, learner));
    const Seconds& seconds = run.seconds;
    const Json summary = {
        {"title", run.setup->scenario.title},
        {"rounds", run.setup->game->rounds()},
        {"learners", learners},
        {"constants", constantsJson(run.setup->constants)},
        {"warnings", warningsOf(run)},
        {"seconds",
         {{"solve", seconds.solve}, {"metrics", seconds.metrics}, {"total", seconds.solve + seconds.metrics}}}};
    return summary.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace sodalab
