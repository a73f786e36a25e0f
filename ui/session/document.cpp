#include "ui/session/document.h"

#include "core/scenario/binding.h"
#include "core/scenario/reader.h"
#include "core/scenario/writer.h"
#include "core/support/files.h"

namespace sodalab {

/// Undo by snapshots: a scenario is small, and shares its data.
class Document::Command : public QUndoCommand {
public:
    Command(Document& document, State after, QString gesture, Change how)
        : document_(document),
          before_(document.state_),
          after_(std::move(after)),
          gesture_(std::move(gesture)),
          how_(how) {}

    void redo() override { show(after_, std::exchange(how_, Change::Edited)); }
    void undo() override { show(before_, Change::Edited); }
    int id() const override { return gesture_.isEmpty() ? -1 : 0; }

    bool mergeWith(const QUndoCommand* other) override {
        const auto& next = dynamic_cast<const Command&>(*other);
        if (next.gesture_ != gesture_) return false;
        after_ = next.after_;
        return true;
    }

private:
    void show(State state, Change how) {
        const bool sameOpening = state.saved == document_.state_.saved;
        if (sameOpening) state.file = document_.state_.file;  // undo does not take back a Save as
        document_.become(state, sameOpening ? how : Change::Opened);
    }

    Document& document_;
    State before_;
    State after_;
    QString gesture_;
    Change how_;
};

Document::Document(OpenedScenario opened, QObject* parent) : QObject(parent) {
    history_.setUndoLimit(1000);
    become(stateOf(std::move(opened)), Change::Opened);
}

Document::State Document::stateOf(OpenedScenario opened) {
    opened.scenario.origins = {};  // a line of the file says nothing about an edit in the window
    auto saved = std::make_shared<Scenario>(opened.scenario);
    return {std::move(opened.scenario), std::move(opened.file), std::move(saved)};
}

void Document::become(const State& state, Change how) {
    BoundScenario bound = bindScenario(state.scenario);
    state_ = state;
    syntax_ = std::move(bound.formula.syntax);
    usedNames_ = std::move(bound.formula.usedNames);
    rounds_ = bound.rounds;
    dataRows_ = bound.dataRows;
    emit changed(how);
}

void Document::edit(const Edit& change, const QString& control, Change how) {
    State next = state_;
    Scenario& edited = next.scenario;
    change(edited);
    const Scenario& old = state_.scenario;
    if (edited == old) return;
    if (edited.game != old.game || edited.parameters != old.parameters || edited.data != old.data) edited.stated = {};
    loadData(edited);
    bindScenario(edited);
    history_.push(
        new Command(*this, std::move(next), control.isEmpty() ? "" : control + QString::number(gesture_), how));
}

void Document::open(OpenedScenario opened) {
    bindScenario(opened.scenario);
    history_.push(new Command(*this, stateOf(std::move(opened)), {}, Change::Opened));
}

void Document::save(const std::filesystem::path& file) {
    writeFile(file, scenarioText(state_.scenario, std::filesystem::absolute(file).parent_path()));
    state_.file = file;
    *state_.saved = state_.scenario;
    endGesture();
    emit saved();
}

}  // namespace sodalab
