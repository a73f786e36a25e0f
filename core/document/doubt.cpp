#include "core/document/doubt.h"

#include "core/document/lesson.h"
#include "core/problem/kinds.h"
#include "core/scenario/data_settings.h"
#include "core/scenario/edit.h"
#include "core/scenario/input_files.h"
#include "core/scenario/pins.h"
#include "core/scenario/training_source.h"

namespace sodalab {
namespace {

constexpr int mostDoubts = 200;

/// `doubt.pin` is left at the pin that threw.
void checkWithPins(const Scenario& scenario, Doubt& doubt) {
    bindScenario(scenario);
    for (std::size_t pin = 0; pin < scenario.pins.items.size(); ++pin) {
        doubt.pin = pin;
        bindScenario(pinnedScenario(scenario, pin));
    }
}

/// Null if the reading leads to a plain error.
std::optional<Scenario> settled(Scenario scenario, const Doubt& doubt, const Interpretation& reading) {
    try {
        settle(scenario, doubt, reading);
        firstDoubt(scenario);
        return scenario;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace

std::optional<Doubt> firstDoubt(Scenario& scenario) {
    const auto doubtIn = [&](std::optional<std::size_t> step) -> std::optional<Doubt> {
        Doubt doubt{InputError("", ""), step};
        try {
            loadData(scenario);
            checkWithPins(step ? uncheckedStepScenario(scenario, *step) : scenario, doubt);
        } catch (const InputError& error) {
            if (!error.interpretations().empty()) return Doubt{error, step, doubt.pin};
            if (!step) throw;
        }
        return std::nullopt;
    };
    std::optional<Doubt> doubt = doubtIn(std::nullopt);
    for (std::size_t step = 0; step < scenario.steps.size() && !doubt; ++step) doubt = doubtIn(step);
    return doubt;
}

void settle(Scenario& scenario, const Doubt& doubt, const Interpretation& reading) {
    for (const std::string& assignment : reading.assignments) {
        const Value setting = settingOf(assignment);
        if (!doubt.step && !doubt.pin) {
            applySetting(scenario, setting.key, setting, scenario.origins.of(setting.key));
            continue;
        }
        Value& pins = doubt.step ? scenario.steps.at(*doubt.step).pin : scenario.pins;
        Value& table = doubt.pin ? pins.items.at(*doubt.pin) : scenario.steps.at(*doubt.step).set;
        table.kind = Value::Kind::Table;
        std::erase_if(table.items, [&](const Value& item) { return item.key == setting.key; });
        table.items.push_back(setting);
    }
}

Scenario anyReadingOf(Scenario scenario) {
    for (int count = 0; const std::optional<Doubt> doubt = firstDoubt(scenario); ++count) {
        std::optional<Scenario> next;
        for (const Interpretation& reading : doubt->error.interpretations()) {
            if (!next && count < mostDoubts) next = settled(scenario, *doubt, reading);
        }
        if (!next) throw InputError(doubt->error);
        scenario = std::move(*next);
    }
    return scenario;
}

bool isTrainingOfFirstRelease(const Scenario& scenario) {
    const auto isSettled = [](const LearnerSpec& learner) {
        return !learner.name.empty() && learner.etaX.rule == StepSize::Rule::Fixed &&
               learner.etaY.rule == StepSize::Rule::Fixed;
    };
    const TrainingSpec& training = scenario.training;
    return training.holdsTable && !scenario.origins.places.contains("training.units") && training.gamma &&
           training.hidden && scenario.run.maxInner && std::ranges::all_of(scenario.learners, isSettled);
}

void readAsFirstRelease(Scenario& scenario) {
    keepFirstTableReading(scenario);
    for (int count = 0; count < mostDoubts; ++count) {
        std::optional<Doubt> doubt;
        try {
            loadData(scenario);
            keepFirstTraining(scenario);
            doubt = firstDoubt(scenario);
        } catch (const InputError& error) {
            doubt = Doubt{error};  // a plain error has no readings, and --set may yet mend it
        }
        if (!doubt) return;
        const auto& readings = doubt->error.interpretations();
        const auto taken = std::ranges::find_if(readings, &Interpretation::ofFirstRelease);
        if (taken == readings.end()) return;
        settle(scenario, *doubt, *taken);
    }
}

}  // namespace sodalab
