#pragma once

#include <QWidget>

#include "ui/session/session.h"

class QBoxLayout;
class QLabel;

namespace sodalab {

/// Play, pause and step, the place in the run in words, and the timeline.
class Transport : public QWidget {
    Q_OBJECT

public:
    explicit Transport(Session& session);

    void setScale(double scale);

    /// Space, the arrows, Home, End, plus and minus. False for any other key.
    bool handleKey(const QKeyEvent& event);

private:
    void addButtons(QBoxLayout& row);
    void addChoices(QBoxLayout& row);
    void goToEnd();
    void showPosition();

    Session& session_;
    Playhead& playhead_;
    Stride stride_ = Stride::HalfStep;
    QLabel* position_;
    double scale_ = 1;
};

}  // namespace sodalab
