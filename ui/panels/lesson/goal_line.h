#pragma once

#include <QFrame>

#include "ui/session/session.h"

class QLabel;
class QToolButton;

namespace sodalab {

/// The step's goal, with how the run stands to each of its conditions.
class GoalLine : public QFrame {
public:
    explicit GoalLine(Session& session);

    /// Returns its height, which has room for any values, so that a drag moves nothing. 0 with no goal.
    int fitTo(int width, double scale);

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh();

    Session& session_;
    QLabel* text_;
    QToolButton* answer_;
};

}  // namespace sodalab
