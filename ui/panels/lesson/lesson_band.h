#pragma once

#include <QFrame>
#include "ui/session/session.h"

class QLabel;
class QToolButton;

namespace sodalab {

class ProseView;
class StepSliders;

/// Above the views: the words and sliders of the lesson's present step. While presenting a scenario that is no lesson,
/// its title, its notes and its main sliders.
class LessonBand : public QFrame {
    Q_OBJECT

public:
    explicit LessonBand(Session& session);

    void setPresenting(bool presenting);
    /// The band sizes its type to the window.
    void fitTo(QSize window);
    /// To the next step or the one before, if there is one.
    void turn(int way);

signals:
    void leaveAsked();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void arrange();

    Session& session_;
    QLabel* title_;
    QLabel* place_;
    QToolButton* previous_;
    QToolButton* next_;
    QToolButton* leave_;
    ProseView* text_;
    StepSliders* sliders_;
    QSize window_{1280, 720};
    bool presenting_ = false;
    QString arrangedFor_;  // so that a drag does not lay the band out anew
};

}  // namespace sodalab
