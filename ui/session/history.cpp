#include "ui/session/history.h"

namespace sodalab {

class History::Step : public QUndoCommand {
public:
    Step(History& history, Snapshot after, QString gesture, Change how)
        : history_(history),
          before_(history.present_),
          after_(std::move(after)),
          gesture_(std::move(gesture)),
          how_(how) {}

    void redo() override { show(after_, std::exchange(how_, Change::Edited)); }
    void undo() override { show(before_, Change::Edited); }
    int id() const override { return gesture_.isEmpty() ? -1 : 0; }

    bool mergeWith(const QUndoCommand* other) override {
        const auto& next = dynamic_cast<const Step&>(*other);
        if (next.gesture_ != gesture_) return false;
        after_ = next.after_;
        return true;
    }

private:
    void show(Snapshot state, Change how) {
        const bool sameOpening = state.saved == history_.present_.saved;
        if (sameOpening) state.file = history_.present_.file;  // undo does not take back a Save as
        history_.show_(state,
                       sameOpening && state.position.visit == history_.present_.position.visit ? how : Change::Opened);
    }

    History& history_;
    Snapshot before_;
    Snapshot after_;
    QString gesture_;
    Change how_;
};

void History::record(Snapshot next, Change how, const QString& control) {
    push(new Step(*this, std::move(next), control.isEmpty() ? "" : control + QString::number(gesture_), how));
}

}  // namespace sodalab
