#pragma once

#include <QUndoStack>
#include "core/document/doubt.h"
#include "core/scenario/input_files.h"
#include "ui/figures/figure.h"
#include "ui/session/lesson_position.h"

namespace sodalab {

/// How an edit came about.
enum class Change : std::uint8_t {
    Dragged,  // one of a stream, whose in-between results are worth showing
    Edited,
    Opened,  // another scenario, or another step of a lesson
};

/// All that undo brings back. A scenario is small, and shares its data.
struct Snapshot {
    struct Saved {
        Scenario scenario;
        std::filesystem::file_time_type fileTime{};
    };

    Scenario scenario;
    std::filesystem::path file;
    std::shared_ptr<Saved> saved;  // shared by all the snapshots of one opened scenario
    LessonPosition position{};
    std::optional<Moment> moment{};
    std::optional<Doubt> doubt{};
    InputFiles inputs{};
};

/// Undo and redo, by snapshots. Edits that name the same control are one step, until endGesture.
class History : public QUndoStack {
public:
    using Show = std::function<void(const Snapshot&, Change)>;

    /// `present` is the owner's, which `show` replaces.
    History(const Snapshot& present, Show show) : present_(present), show_(std::move(show)) { setUndoLimit(1000); }

    /// Shows it, as a step that can be undone.
    void record(Snapshot next, Change how, const QString& control = {});
    void endGesture() { ++gesture_; }

private:
    class Step;

    const Snapshot& present_;
    Show show_;
    int gesture_ = 0;
};

}  // namespace sodalab
