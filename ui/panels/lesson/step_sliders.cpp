#include "ui/panels/lesson/step_sliders.h"

#include <QSlider>
#include "core/document/lesson.h"
#include "ui/figures/learner_style.h"
#include "ui/figures/markup.h"
#include "ui/panels/widgets/look.h"
#include "ui/panels/widgets/setting_row.h"

namespace sodalab {
namespace {

SettingInfo describe(const StepSlider& slider, const Scenario& scenario) {
    if (slider.parameter != nullptr) return parameterInfo(slider.info.key, *slider.parameter);
    SettingInfo info = slider.info;
    if (slider.learners.size() == 1 && std::ranges::count(scenario.learners, false, &LearnerSpec::hidden) > 1) {
        const std::size_t learner = slider.learners.front();
        const std::string name = learnerLabel(scenario, learner);
        info.label = escapedHtml(abridged(name, 14)) + " " + info.label.substr(info.label.find(' ') + 1);
    }
    return info;
}

}  // namespace

StepSliders::StepSliders(Session& session)
    : session_(session), column_(makeColumn({}, {.on = this, .margins = QMargins(), .spacing = 3})) {
    setObjectName("stepSliders");
    column_->setAlignment(Qt::AlignTop);
    connect(&session.document, &Document::changed, this,
            [this](Change how) { how == Change::Opened ? rebuild() : showValues(); });
    connect(&session.runs, &RunController::runChanged, this, &StepSliders::showValues);
}

void StepSliders::setKeys(const std::vector<std::string>& keys) {
    if (std::exchange(keys_, keys) != keys) rebuild();
}

void StepSliders::rebuild() {
    for (const auto& entry : std::exchange(rows_, {})) {
        column_->removeWidget(entry.second);
        entry.second->hide();
        entry.second->deleteLater();  // it may be what asked for this
    }
    const Scenario& scenario = session_.document.scenario();
    for (const std::string& key : keys_) {
        const std::optional<StepSlider> slider = findStepSlider(scenario, key);
        if (!slider || rows_.contains(key)) continue;
        auto* row = rows_[key] = new SettingRow(session_.document, describe(*slider, scenario));
        if (slider->learners.size() == 1) row->setInk(learnerStyles(scenario)[slider->learners.front()].ink);
        column_->addWidget(row);
        row->show();
    }
    setScale(scale_);
    showValues();
}

void StepSliders::setScale(double scale) {
    scale_ = scale;
    int widest = 0;
    for (const auto& entry : rows_) widest = std::max(widest, entry.second->setScale(scale));
    for (const auto& entry : rows_) entry.second->setLabelWidth(widest);
}

bool StepSliders::isDragged() const {
    return std::ranges::any_of(findChildren<QSlider*>(), &QSlider::isSliderDown);
}

void StepSliders::showValues() {
    for (const auto& [key, row] : rows_) {
        const std::optional<StepSlider> slider = findStepSlider(session_.document.scenario(), key);
        row->setEnabled(slider.has_value());
        if (!slider) continue;
        const bool isSchedule =
            slider->value.kind == Value::Kind::Text && slider->value.text != "auto" && slider->value.text != "theory";
        const bool given =
            isSchedule || slider->value.kind == Value::Kind::Number || slider->value.kind == Value::Kind::List;
        const double settled =
            given || !session_.runs.run() ? undefined : valueInRun(*slider, *session_.runs.run()->setup);
        if (given || std::isfinite(settled)) row->display(given ? slider->value : Value::ofNumber(settled), !given);
        if (const auto rows = session_.document.dataRows(); rows && key == "run.rounds")
            row->setRange({1, static_cast<double>(*rows), true});
    }
}

}  // namespace sodalab
