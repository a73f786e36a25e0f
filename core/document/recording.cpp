#include "core/document/recording.h"
#include "core/metrics/constants.h"
#include "core/problem/kinds.h"
#include "core/run/setup.h"
#include "core/scenario/binding.h"
#include "core/scenario/input_files.h"
#include "core/support/limits.h"
#include "core/support/numbers.h"

namespace sodalab {
namespace {

void suitConstants(Scenario& scenario, const std::string& name, Interval reach, const Job& job) {
    constexpr int trials = 5;
    constexpr double margin = 0.05;  // for the values between the trials
    Scenario trial = scenario;
    trial.stated = {};
    double ell = 0;
    double mu = infinity;
    std::vector<StepSizes> steps(scenario.learners.size(), {infinity, infinity});
    for (int i = 0; i < trials; ++i) {
        record(trial, name, 1, reach.at(i / (trials - 1.0)));
        const auto setup = prepare(trial, job);
        ell = std::max(ell, setup->constants().ell);
        mu = std::fmin(mu, setup->constants().mu);
        for (std::size_t k = 0; k < steps.size(); ++k) {
            const LearnerOptions& options = setup->plans[k].options;
            steps[k] = {std::min(steps[k].x, options.etaX), std::min(steps[k].y, options.etaY)};
        }
    }
    scenario.stated = {};
    if (ell > 0) scenario.stated.ell = roundedTo((1 + margin) * ell, 3);
    if (std::isfinite(mu)) scenario.stated.mu = roundedTo(mu - margin * std::abs(mu), 3);
    for (std::size_t k = 0; k < steps.size(); ++k) {
        LearnerSpec& learner = scenario.learners[k];
        if (learner.etaX.rule < StepSize::Rule::Fixed) learner.etaX = {StepSize::Rule::Fixed, roundedTo(steps[k].x, 3)};
        if (learner.etaY.rule < StepSize::Rule::Fixed) learner.etaY = {StepSize::Rule::Fixed, roundedTo(steps[k].y, 3)};
    }
}

}  // namespace

Scenario readyToRecord(const Scenario& scenario, const std::string& name, Interval reach, const Job& job) {
    Scenario ready = withDataInside(scenario);
    auto& columns = ready.data.values;
    const auto parameter = std::ranges::find(ready.parameters, name, &Parameter::name);
    if (parameter != ready.parameters.end()) {
        const BoundScenario bound = bindScenario(ready);
        const std::size_t rows =
            columns.empty() ? static_cast<std::size_t>(bound.rounds) : columns.begin()->second->size();
        columns[name] = std::make_shared<const std::vector<double>>(rows, parameter->value);
        ready.parameters.erase(parameter);
    } else {
        record(ready, name, 1, columns.at(name)->front());
        ready.run.rounds.reset();  // an earlier recording may have been cut short
    }
    ready.data.ranges[name] = reach;
    suitConstants(ready, name, reach, job);
    return ready;
}

void record(Scenario& scenario, const std::string& name, int round, double value) {
    Column& column = scenario.data.values.at(name);
    std::vector<double> values = *column;
    for (auto row = static_cast<std::size_t>(round - 1); row < values.size(); ++row) values[row] = value;
    column = std::make_shared<const std::vector<double>>(std::move(values));
}

void makeParameter(Scenario& scenario, const std::string& name, Interval reach) {
    const Column column = scenario.data.values.at(name);
    scenario.data.values.erase(name);
    scenario.data.ranges.erase(name);
    if (scenario.data.values.empty()) scenario.data.dates.reset();
    scenario.parameters.push_back({name, column->front(), reach.low, reach.high});
    scenario.run.rounds = static_cast<int>(std::min<std::size_t>(column->size(), limits::rounds));
    scenario.stated = {};
}

}  // namespace sodalab
