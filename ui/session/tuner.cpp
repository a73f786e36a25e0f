#include "ui/session/tuner.h"

#include <fmt/core.h>
#include "core/support/text.h"
#include "ui/figures/axes.h"
#include "ui/figures/markup.h"
#include "ui/session/sweep_edits.h"

namespace sodalab {
namespace {

std::string lineFor(const Setup& setup, std::size_t learner, const std::optional<Tuned>& tuned) {
    const std::string name = "<b>" + escapedHtml(abridged(setup.label(learner), 24)) + "</b>";
    if (!tuned) return name + " is capped or diverges with all steps tried. Raise δ or the cap.";
    std::string settings;
    for (const auto& [key, value] : tunedSettings(*tuned, setup.traits()))
        settings += fmt::format("{} {} = {}", settings.empty() ? ":" : ",", mathHtml(symbolOf("learner." + key)),
                                labelText(value, 4));
    const Measure measure = tuningMeasure(setup, learner);
    const bool ofCalls = measure.key == gradientCallsKey;
    const auto text = [&](double value) { return ofCalls ? countText(value) : labelText(value); };
    return fmt::format("{}{}<br>{}; before, {}", name, settings,
                       ofCalls ? text(tuned->value) + " calls" : mathHtml(measure.label) + " " + text(tuned->value),
                       tuned->before ? text(*tuned->before) : "it failed");
}

}  // namespace

Tuner::Tuner(Document& document) : document_(document) {
    connect(&document, &Document::changed, this, [this] {
        const Scenario& now = document_.scenario();
        if (busy_ || !report_.isEmpty()) {
            if (!sameFunctions(now, reportedOn_) || now.run != reportedOn_.run ||
                now.learners != reportedOn_.learners || now.stated != reportedOn_.stated)
                cancel();
        }
    });
}

void Tuner::cancel() {
    stop_.request_stop();
    stop_ = {};
    busy_ = false;
    report_.clear();
    emit changed();
}

void Tuner::start() {
    cancel();
    busy_ = true;
    reportedOn_ = document_.scenario();
    worker_.post([this, scenario = reportedOn_, stop = stop_.get_token()] {
        const auto onGuiThread = [&](const std::function<void()>& action) {
            later(this, [stop, action] {
                if (!stop.stop_requested()) action();
            });
        };
        try {
            const auto setup = prepare(scenario, {stop});
            std::vector<std::optional<Tuned>> found;
            found.reserve(setup->plans.size());
            for (std::size_t i = 0; i < setup->plans.size(); ++i)
                found.push_back(scenario.learners[i].hidden ? std::nullopt : tuneLearner(*setup, i, {stop}));
            onGuiThread([this, setup, found] { finish(*setup, found); });
        } catch (const std::exception& error) {
            onGuiThread([this, problem = escapedHtml(error.what())] {
                busy_ = false;
                report_ = QString::fromStdString(problem);
                emit changed();
            });
        }
    });
    emit changed();
}

void Tuner::finish(const Setup& setup, const std::vector<std::optional<Tuned>>& found) {
    busy_ = false;
    std::string report;
    std::vector<StepSizes> shown;
    for (std::size_t i = 0; i < found.size(); ++i) {
        if (!setup.scenario.learners[i].hidden)
            report += "<p style='margin: 0 0 5px 0'>" + lineFor(setup, i, found[i]) + "</p>";
        if (const std::optional<Tuned>& tuned = found[i]) shown.push_back(tuned->steps);
    }
    if (!shown.empty() && setup.traits().hasAdversary) report += "On a map of step sizes, a circle marks them.";
    try {
        document_.edit([&](Scenario& scenario) {
            for (std::size_t i = 0; i < found.size(); ++i) {
                if (const std::optional<Tuned>& tuned = found[i]) scenario.learners[i] = tuned->learner;
            }
            if (shown.empty()) return;
            sweepSteps(scenario, shown);
            scenario.sweep.measure = tuningMeasure(setup, sweepFocus(scenario)).key;
            scenario.sweep.seeds.reset();
        });
    } catch (const InputError& error) {
        report = escapedHtml(error.what());
    }
    report_ = QString::fromStdString(report);
    reportedOn_ = document_.scenario();
    emit changed();
}

}  // namespace sodalab
