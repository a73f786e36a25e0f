#pragma once

#include <QObject>
#include <QUndoStack>
#include <functional>

#include "core/document/doubt.h"
#include "core/formula/syntax.h"
#include "core/problem/kinds.h"
#include "ui/figures/game_text.h"
#include "ui/session/history.h"
#include "ui/session/opening.h"

namespace sodalab {

/// A scenario with edits that no file holds.
struct UnsavedWork {
    Scenario scenario;
    std::filesystem::path file;                  // where Save would write it, if anywhere
    std::filesystem::file_time_type fileTime{};  // of that file when it was read or saved
    std::optional<std::size_t> step{};

    std::string name() const { return file.empty() ? scenario.title : file.filename().string(); }
};

/// The scenario being worked on, with undo. Opening another is an edit too, so it loses nothing. It is always valid,
/// but for what an opened file leaves in doubt.
/// In a step of a lesson, the scenario is the step's. Edits change that, and reach the lesson through editLesson. A
/// game or data rewritten there is work all the same, and saving puts it into the step.
class Document : public QObject {
    Q_OBJECT

public:
    using Edit = std::function<void(Scenario&)>;

    explicit Document(OpenedScenario opened, QObject* parent = nullptr);

    const Scenario& scenario() const { return state_.scenario; }
    const std::filesystem::path& file() const { return state_.file; }
    /// As they were when it was opened.
    const InputFiles& inputs() const { return state_.inputs; }
    /// Null while the scenario is in doubt.
    std::shared_ptr<const BoundScenario> bound() const { return state_.doubt ? nullptr : bound_; }
    /// For a game with a formula.
    GameText gameText() const { return gameTextOf(bound_->formula, scenario()); }
    bool standsStill() const { return traits().hasLandscape && bound_->formula.standsStill; }
    bool uses(const std::string& name) const { return bound_->formula.namesInF.contains(name); }
    int rounds() const { return bound_->rounds; }
    std::optional<std::size_t> dataRows() const { return bound_->dataRows; }
    Traits traits() const { return traitsOf(state_.scenario); }
    /// Turning from Watch to Explore is saved, but is no work to lose.
    bool isModified() const;
    History& history() { return history_; }

    /// Throws InputError and changes nothing if the result is not valid. Edits that name the same `control` are one
    /// step of undo, until endGesture. An edit of the game puts stated constants back to estimates (ruling 5).
    void edit(const Edit& change, const QString& control = {}, Change how = Change::Edited);
    /// What is saved: the scenario that the steps start from.
    const Scenario& lesson() const { return step() ? *state_.position.lesson : state_.scenario; }
    std::optional<std::size_t> step() const { return state_.position.step(); }
    /// Null outside a step.
    const LessonStep* stepSpec() const { return step() ? &lesson().steps[*step()] : nullptr; }
    /// Whether the step's run has been edited since it was entered or captured.
    bool strayed() const { return step() && state_.scenario != *state_.position.asCaptured; }
    /// Where the opened picture showed the run.
    std::optional<Moment> pictureMoment() const { return state_.moment; }

    /// What the opened file can mean in several ways, and must be settled before it runs. Null if there is nothing.
    const Doubt* doubt() const { return state_.doubt ? &*state_.doubt : nullptr; }
    /// Takes one of its readings. Throws InputError.
    void settleDoubt(const Interpretation& reading);

    /// With no step, to the lesson's own scenario. Throws InputError.
    void goToStep(std::optional<std::size_t> step);

    /// What is on screen after an edit of the lesson.
    enum class Then : std::uint8_t { KeepScreen, ScreenIsStep, EnterStep };
    /// `change` returns the step to be in afterwards.
    void editLesson(const std::function<std::optional<std::size_t>(Scenario&)>& change, Then then,
                    const QString& control = {});

    void endGesture() { history_.endGesture(); }
    void open(OpenedScenario opened);
    /// Opens it as modified. Throws InputError.
    void restore(const UnsavedWork& work);
    /// Whether the edits would be missed. Moved sliders of a gallery entry would not.
    bool holdsWork() const;
    /// The name of the last scenario that held work when another took its place, as undo and redo can bring about.
    std::optional<std::string> abandonedWork() const;
    void returnToAbandonedWork();
    void forgetAbandonedWork();
    /// The abandoned scenarios, and then this one if it is modified.
    std::vector<UnsavedWork> unsavedWork() const;
    /// Whether something else has written to the file since it was read or saved.
    bool fileHasChanged() const;
    void save(const std::filesystem::path& file);

signals:
    void changed(sodalab::Change how);
    /// The steps, or the place among them, may have changed.
    void lessonChanged();
    void saved();
    /// Another scenario is about to take this one's place.
    void leaving(const sodalab::Snapshot& left, const sodalab::Snapshot& next);
    void workDiscarded();

private:
    void become(const Snapshot& state, Change how);

    Snapshot state_;
    std::shared_ptr<const BoundScenario> bound_;
    std::shared_ptr<BoundScenario> boundEdit_;  // on its way through the history, so that an edit is bound once
    std::vector<Snapshot> abandoned_;
    History history_{state_, [this](const Snapshot& state, Change how) { become(state, how); }};
};

}  // namespace sodalab
