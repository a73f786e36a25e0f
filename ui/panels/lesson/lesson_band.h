#pragma once

#include <QFrame>

#include "ui/session/session.h"

class QLabel;
class QToolButton;

namespace sodalab {

class FormulaDisplay;
class GoalLine;
class ProseView;
class StepSliders;
class TitleLabel;

/// The words, the goal and the sliders of the lesson's present step. In Present it also has f, and for a scenario that
/// is no lesson its title, its notes and its main sliders.
class LessonBand : public QFrame {
    Q_OBJECT

public:
    /// The last two are Present's.
    enum class Role : std::uint8_t { Hidden, AboveViews, AboveSweep, AmongViews };

    LessonBand(Session& session, Role role);

    void setRole(Role role);
    /// The band sizes its type to the window, and smaller where the room is short. It takes the height that it needs.
    void fitInto(QSize room, QSize window);
    /// To the next step or the one before, if there is one.
    void turn(int way);

signals:
    void leaveAsked();
    void lessonAsked(const std::string& name);
    /// It must be fitted anew.
    void contentChanged();

private:
    bool isInRoom() const { return role_ >= Role::AboveSweep; }
    void refresh();
    int layOutHeading(double scale);
    /// Returns the height. The text gives up `excess` of its own, and scrolls.
    int layOut(double scale, int excess);

    Session& session_;
    Role role_;
    TitleLabel* title_;
    QLabel* place_;
    QToolButton* previous_;
    QToolButton* next_;
    QToolButton* leave_;
    ProseView* text_;
    GoalLine* goal_;
    QToolButton* nextLesson_;
    StepSliders* sliders_;
    FormulaDisplay* formula_;
    QLabel* footnote_;
    int titlePixels_ = 18;
    std::string content_;  // so that a drag does not lay the band out anew
    std::pair<QSize, QSize> fittedTo_;
};

}  // namespace sodalab
