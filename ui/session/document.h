#pragma once

#include <QObject>
#include <QUndoStack>
#include <functional>
#include <set>

#include "core/formula/syntax.h"
#include "ui/session/opening.h"

namespace sodalab {

/// How an edit came about.
enum class Change : std::uint8_t {
    Dragged,  // one of a stream, whose in-between results are worth showing
    Edited,
    Opened,
};

/// The scenario being worked on, always valid, with undo. Opening another is an edit too, so it loses nothing.
class Document : public QObject {
    Q_OBJECT

public:
    using Edit = std::function<void(Scenario&)>;

    explicit Document(OpenedScenario opened, QObject* parent = nullptr);

    const Scenario& scenario() const { return state_.scenario; }
    const std::filesystem::path& file() const { return state_.file; }
    const Syntax& syntax() const { return syntax_; }
    bool uses(const std::string& name) const { return usedNames_.contains(name); }
    int rounds() const { return rounds_; }
    std::optional<std::size_t> dataRows() const { return dataRows_; }
    bool isModified() const { return state_.scenario != *state_.saved; }
    QUndoStack& history() { return history_; }

    /// Throws InputError and changes nothing if the result is not valid. Edits that name the same `control` are one
    /// step of undo, until endGesture. An edit of the game puts stated constants back to estimates (ruling 5).
    void edit(const Edit& change, const QString& control = {}, Change how = Change::Edited);
    void endGesture() { ++gesture_; }
    void open(OpenedScenario opened);
    void save(const std::filesystem::path& file);

signals:
    void changed(sodalab::Change how);
    void saved();

private:
    class Command;

    struct State {
        Scenario scenario;
        std::filesystem::path file;
        std::shared_ptr<Scenario> saved;  // shared by all the states of one opened scenario
    };

    static State stateOf(OpenedScenario opened);
    void become(const State& state, Change how);

    State state_;
    Syntax syntax_;
    std::set<std::string> usedNames_;
    int rounds_ = 0;
    std::optional<std::size_t> dataRows_;
    QUndoStack history_;
    int gesture_ = 0;
};

}  // namespace sodalab
