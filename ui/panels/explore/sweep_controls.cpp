#include "ui/panels/explore/sweep_controls.h"

#include <fmt/core.h>
#include <QButtonGroup>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QToolButton>
#include "core/formula/names.h"
#include "core/scenario/edit.h"
#include "core/support/numbers.h"
#include "ui/figures/axes.h"
#include "ui/figures/markup.h"
#include "ui/panels/explore/axis_editor.h"
#include "ui/panels/widgets/look.h"
#include "ui/session/sweep_edits.h"

namespace sodalab {
namespace {

QString measureText(const Measure& info) {
    return symbolText(mathHtml(info.label));
}

QString learnerText(const Scenario& scenario, std::size_t learner) {
    return menuText(abridged(learnerLabel(scenario, learner), 24));
}

}  // namespace

SweepControls::SweepControls(Session& session) : session_(session) {
    setObjectName("sweepControls");
    setFixedWidth(256);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* content = new QWidget;
    content->setObjectName("sidebarContent");
    content->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    column_ = makeColumn({}, {.on = content, .margins = QMargins(12, 10, 12, 10), .spacing = 4});
    addPictures();
    for (std::size_t i = 0; i < axes_.size(); ++i) {
        column_->addSpacing(6);
        column_->addWidget(axes_.at(i) = new AxisEditor(session, i));
    }
    addMeasure();
    addProgress();
    addTuning();
    column_->addStretch();
    setWidget(content);
    connect(&session.document, &Document::changed, this, [this](Change how) {
        if (how == Change::Opened) last_.clear();
        showScenario();
    });
    connect(&session.sweeps, &SweepController::changed, this, &SweepControls::showProgress);
    connect(&session.tuner, &Tuner::changed, this, &SweepControls::showTuning);
    showScenario();
    showProgress();
    showTuning();
}

void SweepControls::addPictures() {
    pictures_ = new QButtonGroup(this);
    auto* row = makeRow({}, {.spacing = 2});
    for (const auto& [name, tip] : {std::pair("Curves", "The measure against one setting"),
                                    {"Map", "The measure over two settings"},
                                    {"Basins", "Where the run ends, from each start"},
                                    {"Front", "The measure against gradient calls"}}) {
        QToolButton* button = makeToggle(QString("picture") + name, name, tip, "choice");
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        pictures_->addButton(button, row->count());
        row->addWidget(button);
    }
    column_->addLayout(row);
    connect(pictures_, &QButtonGroup::idClicked, this,
            [this](int picture) { session_.guarded([&] { choose(static_cast<SweepPicture>(picture)); }); });
}

void SweepControls::choose(SweepPicture picture) {
    if (!last_.contains(picture)) return choosePicture(session_.document, picture, automaticSteps(session_));
    session_.document.edit([last = last_.at(picture)](Scenario& scenario) {
        scenario.sweep = last.first;
        scenario.views[sweepView].show = last.second;
        setAxes(scenario, last.first.vary);
    });
}

void SweepControls::addMeasure() {
    measure_ = makePicker("measure", "The column of the table that is drawn", [this](QMenu& menu) {
        const Scenario& now = session_.document.scenario();
        for (const Measure& info : sweepMeasuresFor(traitsOf(now))) {
            const bool isFurther =
                info.form == Measure::Form::Coordinate && coordinateNumber(info.key) > 4;  // too many to list
            if (!info.isFilled || isFurther) continue;
            addSwitch(menu, measureText(info), info.key == measureOf(now).key, [this, key = info.key] {
                session_.attempt([key](Scenario& scenario) {
                    scenario.sweep.measure = key;
                    if (std::string& show = scenario.views[sweepView].show; show == "basins") show.clear();
                    setAxes(scenario, scenario.sweep.vary);
                });
            });
        }
    });
    learner_ = makePicker("mapLearner", "Whose map is drawn", [this](QMenu& menu) {
        const Scenario& now = session_.document.scenario();
        for (std::size_t i = 0; i < now.learners.size(); ++i) {
            addSwitch(menu, learnerText(now, i), i == sweepFocus(now), [this, i] {
                session_.attempt(
                    [i](Scenario& scenario) { scenario.views[sweepView].learner = learnerNames(scenario).at(i); });
            });
        }
    });
    seeds_ = new QLineEdit;
    seeds_->setObjectName("seeds");
    seeds_->setAccessibleName("seeds");
    seeds_->setToolTip(
        "How many seeds at each point, counting up from the run's. They matter only with noise or random draws.");
    seeds_->setFixedWidth(48);
    shareUndo(seeds_);
    connect(seeds_, &QLineEdit::editingFinished, this, [this] {
        if (!seeds_->isModified()) return;
        session_.attempt([this](Scenario& scenario) {
            applySetting(scenario, "sweep.seeds", Value::ofText(seeds_->text().toStdString()), "seeds");
        });
        showScenario();
    });
    auto* grid = new QGridLayout;
    grid->setSpacing(3);
    grid->setColumnStretch(0, 1);
    grid->addWidget(makeLabel("MEASURE", "heading"), 0, 0);
    grid->addWidget(makeLabel("SEEDS", "heading"), 0, 1);
    grid->addWidget(measure_, 1, 0);
    grid->addWidget(seeds_, 1, 1);
    grid->addWidget(learner_, 2, 0, 1, 2);
    column_->addSpacing(6);
    column_->addLayout(grid);
}

void SweepControls::addProgress() {
    bar_ = new QProgressBar;
    bar_->setTextVisible(false);
    bar_->setFixedHeight(5);
    status_ = makeLabel({}, "muted");
    status_->setObjectName("sweepStatus");
    status_->setFixedHeight(32);
    status_->setAlignment(Qt::AlignTop);
    stop_ = makeButton("stopSweep", "Stop", "A stopped sweep keeps its finished runs", "choice");
    connect(stop_, &QToolButton::clicked, this,
            [this] { session_.sweeps.isRunning() ? session_.sweeps.stop() : session_.sweeps.resume(); });
    auto* row = makeRow({{status_, 1}, stop_});
    column_->addSpacing(8);
    column_->addWidget(bar_);
    column_->addLayout(row);
}

void SweepControls::addTuning() {
    tune_ =
        makeButton("tune", {},
                   tipText("Give each learner its best steps and parameters, with no capped round: the fewest gradient "
                           "calls, or with a fixed cost the best measure. A race is fair only when all are tuned."),
                   "primary");
    tune_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(tune_, &QToolButton::clicked, this,
            [this] { session_.tuner.isBusy() ? session_.tuner.cancel() : session_.tuner.start(); });
    tuned_ = makeNote("tuned", "muted");
    tuned_->setTextFormat(Qt::RichText);
    column_->addSpacing(4);
    column_->addWidget(tune_);
    column_->addWidget(tuned_);
}

void SweepControls::showScenario() {
    const Scenario& scenario = session_.document.scenario();
    if (!scenario.layout.explores) return;
    SweepPicture picture = SweepPicture::Curves;
    try {
        picture = sweepPictureOf(scenario, readAxes(scenario, sweepOf(scenario)));
        last_[picture] = {scenario.sweep, scenario.specOf(sweepView).show};
    } catch (const InputError&) {
        last_.clear();
        picture = static_cast<SweepPicture>(std::max(0, pictures_->checkedId()));  // the page says what is wrong
    }
    pictures_->button(static_cast<int>(picture))->setChecked(true);
    pictures_->button(static_cast<int>(SweepPicture::Basins))->setVisible(traitsOf(scenario).hasPoints);
    tune_->setVisible(traitsOf(scenario).hasConstants);
    const bool isMap = picture == SweepPicture::Map || picture == SweepPicture::Basins;
    axes_[0]->display(picture == SweepPicture::Front ? "Vary" : "Across");
    axes_[1]->display(isMap ? "Up" : "And");
    measure_->setText((picture == SweepPicture::Basins ? "where it ends" : measureText(measureOf(scenario))) + " ▾");
    learner_->setText("of " + learnerText(scenario, sweepFocus(scenario)) + " ▾");
    learner_->setVisible(isMap && scenario.learners.size() > 1);
    seeds_->setText(QString::number(scenario.sweep.seeds.value_or(1)));
}

void SweepControls::showProgress() {
    const SweepController& sweeps = session_.sweeps;
    const SweepResults* results = sweeps.results().get();
    stop_->setVisible(results != nullptr && !results->isComplete());
    stop_->setText(sweeps.isRunning() ? "Stop" : "Continue");
    bar_->setRange(0, results != nullptr ? static_cast<int>(results->plan().runs()) : 1);
    bar_->setValue(results != nullptr ? static_cast<int>(results->finished()) : 0);
    if (results == nullptr) return status_->clear();
    const auto count = [](std::size_t runs) { return countText(static_cast<double>(runs)); };
    const std::string all = count(results->plan().runs());
    if (results->isComplete())
        return status_->setText(
            QString::fromStdString(all + " runs. Point at one to read\nit, and click to watch it."));
    const std::optional<double> left = sweeps.secondsLeft();
    const std::string rest = results->marked() == results->plan().runs() ? "Capped ones: " : "About ";
    status_->setText(QString::fromStdString(
        fmt::format("{} of {} runs\n{}", count(results->finished()), all,
                    !sweeps.isRunning() ? "Stopped" : (left ? rest + durationText(*left) + " left" : ""))));
}

void SweepControls::showTuning() {
    tune_->setText(session_.tuner.isBusy() ? "Tuning… click to stop" : "Tune for me");
    tuned_->setText(session_.tuner.report());
}

}  // namespace sodalab
