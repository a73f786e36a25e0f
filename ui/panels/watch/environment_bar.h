#pragma once

#include <QFrame>
#include <QWidget>
#include "ui/session/session.h"

class QLabel;

namespace sodalab {

class Slider;

/// While a person plays the environment: their slider, and the trace of what they have done.
class EnvironmentBar : public QFrame {
public:
    explicit EnvironmentBar(Session& session);

    /// By so many small steps, for the keyboard.
    void nudge(int steps);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void followMode();
    void showValue();

    Session& session_;
    QLabel* prompt_;
    Slider* slider_;
    QLabel* value_;
    QWidget* trace_;
    std::vector<double> stops_;
};

}  // namespace sodalab
