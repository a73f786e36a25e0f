#include "ui/panels/sidebar/training_section.h"

#include <QDialog>
#include <QFileDialog>
#include <QLabel>
#include <QMenu>
#include "core/scenario/edit.h"
#include "ui/panels/files/import_dialog.h"
#include "ui/panels/widgets/file_dialog.h"
#include "ui/panels/widgets/look.h"
#include "ui/panels/widgets/setting_row.h"
#include "ui/session/training_edits.h"

namespace sodalab {

TrainingSection::TrainingSection(Session& session)
    : Section("Training"),
      session_(session),
      data_(makePicker("trainingData", "The samples. Choosing others starts afresh, with settings that suit them",
                       [this](QMenu& menu) { fillDataMenu(menu); })),
      label_(makePicker("trainingLabel", "The column that holds each sample's class",
                        [this](QMenu& menu) {
                            for (const std::string& header : labelChoices(session_.document.scenario())) {
                                addSwitch(
                                    menu, menuText(abridged(header)),
                                    header == session_.document.scenario().training.label, [this, header] {
                                        session_.attempt([&](Scenario& scenario) { scenario.training.label = header; });
                                    });
                            }
                        })),
      plain_(makeToggle("plainTraining", "no adversary", "Plain training, with γ = ∞: each sample stays where it is",
                        "choice")),
      network_(makeNote("network", "muted")) {
    body_->addLayout(makeRow({{data_, 1}, plain_}));
    body_->addWidget(label_);
    body_->addWidget(network_);
    for (const std::string key : {"gamma", "attack_radius", "batch", "channels", "hidden"}) {
        SettingInfo info = findSetting(scenarioSettings(), "training." + key);
        const bool optional = key == "attack_radius";  // 0 stands for no attack
        if (optional) info.allowed.aboveLeast = false;
        const auto apply = [whole = info.key, optional](Scenario& scenario, const Value& value) {
            applySetting(scenario, whole, optional && value == Value::ofNumber(0) ? codec::unset() : value);
        };
        body_->addWidget(rows_[info.key] = new SettingRow(session.document, info, apply));
    }
    connect(plain_, &QToolButton::clicked, this, [this](bool plain) {
        session_.attempt([&](Scenario& scenario) { scenario.training.gamma = plain ? infinity : lastGamma_; });
    });
    connect(&session.document, &Document::changed, this, &TrainingSection::showScenario);
    connect(&session.runs, &RunController::runChanged, this, &TrainingSection::showNetwork);
    connect(&session.runs, &RunController::runLost, this, &TrainingSection::showNetwork);
    showScenario();
    showNetwork();
}

void TrainingSection::fillDataMenu(QMenu& menu) {
    for (const std::string name : {"thin-gap", "ring", "fashion-mnist"}) {
        addSwitch(menu, menuText(name), name == session_.document.scenario().training.data,
                  [this, name] { startAfresh([&] { return trainingScenario(name); }); });
    }
    menu.addSeparator();
    menu.addAction("A table with labels…", this, [this] { chooseFile(false); });
    menu.addAction("A folder of IDX files…", this, [this] { chooseFile(true); });
}

void TrainingSection::chooseFile(bool folder) {
    QFileDialog* dialog =
        makeFileDialog(window(), folder ? "Choose a folder of IDX files" : "Choose a table with labels", {},
                       folder ? "" : "Tables (*.csv *.tsv *.txt);;All files (*)");
    dialog->setFileMode(folder ? QFileDialog::Directory : QFileDialog::ExistingFile);
    connect(dialog, &QDialog::accepted, this, [this, dialog, folder] {
        const std::string path = dialog->selectedFiles().front().toStdString();
        if (folder) return startAfresh([&] { return trainingScenario(path); });
        auto* preview = new ImportDialog(path, window(), TableUse::Train);
        preview->fixUse();
        connect(preview, &ImportDialog::imported, this,
                [this](const Scenario& scenario) { startAfresh([&] { return scenario; }); });
        preview->open();
    });
    dialog->open();
}

void TrainingSection::startAfresh(const std::function<Scenario()>& fresh) {
    session_.attempt([&](Scenario& scenario) {
        std::vector<LessonStep> steps = scenario.steps;
        scenario = fresh();
        scenario.steps = std::move(steps);
    });
}

void TrainingSection::showScenario() {
    const Scenario& scenario = session_.document.scenario();
    if (!traitsOf(scenario).hasSamples) return;
    const TrainingSpec& training = scenario.training;
    data_->setText(menuText(abridged(std::filesystem::path(training.data).filename().string(), 22)) + " ▾");
    label_->setText("label: " + menuText(abridged(training.label, 26)) + " ▾");
    label_->setVisible(training.table != nullptr);
    plain_->setChecked(!traitsOf(scenario).hasAdversary);
    if (traitsOf(scenario).hasAdversary) lastGamma_ = training.penalty();
    for (const auto& [key, row] : rows_) {
        const Value value = findSetting(scenarioSettings(), key).get(scenario);
        const bool absent = value.kind == Value::Kind::Absent;
        if (absent && key == "training.hidden") continue;  // its default rests on the classes, which a run knows
        row->display(absent ? Value::ofNumber(key == "training.gamma" ? training.penalty() : 0) : value, absent);
    }
}

void TrainingSection::showNetwork() {
    const auto& run = session_.runs.run();
    const TrainingGame* game = run ? run->setup->problem->samples() : nullptr;
    network_->setText(game != nullptr ? QString::fromStdString(game->description()) : "");
    if (game != nullptr && !session_.document.scenario().training.hidden)
        rows_.at("training.hidden")
            ->display(Value::ofNumbers({game->task.hidden.begin(), game->task.hidden.end()}), true);
    rows_.at("training.channels")->setVisible(game != nullptr && game->network.isConvolutional());
    rows_.at("training.hidden")->setVisible(game != nullptr && !game->network.isConvolutional());
}

}  // namespace sodalab
