#include "ui/session/document.h"

#include <QUndoCommand>
#include "core/document/lesson.h"
#include "core/document/saving.h"
#include "core/scenario/pins.h"
#include "core/support/files.h"
#include "ui/figures/views.h"
#include "ui/session/gallery.h"

namespace sodalab {
namespace {

std::filesystem::file_time_type timeOf(const std::filesystem::path& file) {
    std::error_code ignored;
    return std::filesystem::last_write_time(file, ignored);
}

/// Throws InputError if the scenario is wrong in every reading.
std::optional<Doubt> checkedDoubtOf(Scenario& scenario) {
    std::optional<Doubt> doubt = firstDoubt(scenario);
    if (doubt) anyReadingOf(scenario);
    return doubt;
}

void enter(Snapshot& state, Scenario lesson, std::optional<std::size_t> step) {
    state.scenario = state.position.enter(std::move(lesson), step);
    state.moment.reset();
}

void enterFirstStep(Snapshot& state) {
    try {
        if (!state.doubt && !state.scenario.steps.empty()) enter(state, state.scenario, 0);
    } catch (const InputError&) {
        return;  // an export opens even with a broken step, on its own run
    }
}

Snapshot snapshotOf(OpenedScenario opened) {
    opened.scenario.origins = {};  // a line of the file says nothing about an edit in the window
    auto saved = std::make_shared<Snapshot::Saved>(Snapshot::Saved{opened.scenario, timeOf(opened.file)});
    Snapshot state{.scenario = std::move(opened.scenario),
                   .file = std::move(opened.file),
                   .saved = std::move(saved),
                   .moment = opened.moment,
                   .inputs = std::move(opened.inputs)};
    if (opened.isInDoubt) state.doubt = firstDoubt(state.scenario);
    if (!opened.isPicture) enterFirstStep(state);
    return state;
}

}  // namespace

Document::Document(OpenedScenario opened, QObject* parent) : QObject(parent) {
    become(snapshotOf(std::move(opened)), Change::Opened);
}

void Document::goToStep(std::optional<std::size_t> step) {
    if (state_.doubt) throw InputError(state_.doubt->error);
    Snapshot next = state_;
    enter(next, lesson(), step);
    history_.record(std::move(next), Change::Opened, "step");
}

void Document::editLesson(const std::function<std::optional<std::size_t>(Scenario&)>& change, Then then,
                          const QString& control) {
    if (state_.doubt) throw InputError(state_.doubt->error);
    Snapshot next = state_;
    Scenario edited = lesson();
    const std::optional<std::size_t> step = change(edited);
    if (then == Then::EnterStep || !step) {
        enter(next, std::move(edited), step);
    } else {
        checkViews(stepScenario(edited, *step));
        next.scenario.steps.clear();
        next.position.lesson = std::make_shared<const Scenario>(std::move(edited));
        next.position.index = *step;
        if (then == Then::ScreenIsStep) next.position.asCaptured = std::make_shared<const Scenario>(next.scenario);
    }
    history_.record(std::move(next), Change::Edited, control);
}

bool Document::isModified() const {
    if (state_.position.isRewrittenIn(scenario())) return true;
    Scenario saved = state_.saved->scenario;
    saved.layout.explores = lesson().layout.explores;
    return lesson() != saved;
}

bool Document::holdsWork() const {
    const Scenario& now = lesson();
    const Scenario& then = state_.saved->scenario;
    const bool written = now.title != then.title || now.notes != then.notes || now.steps != then.steps ||
                         now.game != then.game || now.data != then.data || &kindOf(now) != &kindOf(then) ||
                         now.training.table != then.training.table;
    return written || state_.position.isRewrittenIn(scenario()) || (!state_.file.empty() && isModified());
}

std::optional<std::string> Document::abandonedWork() const {
    if (abandoned_.empty()) return std::nullopt;
    return unsavedWork()[abandoned_.size() - 1].name();
}

std::vector<UnsavedWork> Document::unsavedWork() const {
    std::vector<UnsavedWork> work;
    const auto add = [&](const Snapshot& state) {
        work.push_back(
            {state.position.wholeWith(state.scenario), state.file, state.saved->fileTime, state.position.step()});
    };
    for (const Snapshot& state : abandoned_) add(state);
    if (isModified()) add(state_);
    return work;
}

void Document::forgetAbandonedWork() {
    emit workDiscarded();
    if (!abandoned_.empty()) abandoned_.pop_back();
}

void Document::returnToAbandonedWork() {
    if (!abandoned_.empty()) history_.record(abandoned_.back(), Change::Opened);
}

void Document::become(const Snapshot& state, Change how) {
    auto bound = std::exchange(boundEdit_, nullptr);
    if (how != Change::Opened && state.scenario == state_.scenario) {
        state_ = state;
        return emit lessonChanged();
    }
    const bool unreadable = state.doubt && !state.doubt->step && !state.doubt->pin;
    if (!bound)
        bound =
            std::make_shared<BoundScenario>(bindScenario(unreadable ? anyReadingOf(state.scenario) : state.scenario));
    if (unreadable) bound->formula.syntax = {};  // no reading is shown before one is chosen
    if (state_.saved && state.saved != state_.saved) {
        std::erase_if(abandoned_, [&](const Snapshot& left) { return left.saved == state.saved; });
        if (holdsWork()) abandoned_.push_back(state_);
        emit leaving(state_, state);
    }
    state_ = state;
    bound_ = std::move(bound);
    emit changed(how);
    emit lessonChanged();
}

void Document::edit(const Edit& change, const QString& control, Change how) {
    Snapshot next = state_;
    Scenario& edited = next.scenario;
    change(edited);
    const Scenario& old = state_.scenario;
    if (edited == old) return;
    if (!step() && edited.game.f != old.game.f) dropShippedWords(edited);
    const bool recorded = edited.data.values != old.data.values;  // a recording states constants of its own
    if (!sameFunctions(edited, old) && !recorded) edited.stated = {};
    if (next.doubt) {
        next.doubt = checkedDoubtOf(edited);
    } else {
        loadData(edited);
        auto bound = std::make_shared<BoundScenario>(bindScenario(edited));
        checkViews(edited);
        holdPins(edited, old);
        holdSteps(edited, old);
        boundEdit_ = std::move(bound);
    }
    history_.record(std::move(next), how, control);
}

void Document::settleDoubt(const Interpretation& reading) {
    if (!state_.doubt) return;
    Snapshot next = state_;
    settle(next.scenario, *state_.doubt, reading);
    next.scenario.origins = {};
    next.doubt = checkedDoubtOf(next.scenario);
    enterFirstStep(next);
    history_.record(std::move(next), Change::Opened);
}

void Document::open(OpenedScenario opened) {
    if (!opened.isInDoubt) bindScenario(opened.scenario);
    history_.record(snapshotOf(std::move(opened)), Change::Opened);
}

void Document::restore(const UnsavedWork& work) {
    Snapshot state{work.scenario, work.file, std::make_shared<Snapshot::Saved>(Snapshot::Saved{{}, work.fileTime})};
    state.doubt = checkedDoubtOf(state.scenario);
    enter(state, state.scenario, !state.doubt && work.step < work.scenario.steps.size() ? work.step : std::nullopt);
    history_.record(std::move(state), Change::Opened);
}

bool Document::fileHasChanged() const {
    std::error_code ignored;
    return std::filesystem::is_regular_file(file(), ignored) && timeOf(file()) != state_.saved->fileTime;
}

void Document::save(const std::filesystem::path& file) {
    if (state_.position.isRewrittenIn(scenario())) {
        const auto capture = [&](Scenario& whole) {
            whole = state_.position.wholeWith(scenario());
            return step();
        };
        editLesson(capture, Then::ScreenIsStep);
    }
    checkLesson(lesson(), checkViews);  // or the file would be refused when it is opened
    writeFile(file, scenarioTextLike(state_.file, lesson(), std::filesystem::absolute(file).parent_path()));
    state_.file = file;
    *state_.saved = {lesson(), timeOf(file)};
    endGesture();
    emit saved();
}

}  // namespace sodalab
