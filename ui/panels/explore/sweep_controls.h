#pragma once

#include <QScrollArea>
#include "ui/figures/sweep_scene.h"
#include "ui/session/session.h"

class QButtonGroup;
class QLabel;
class QLineEdit;
class QProgressBar;
class QToolButton;
class QVBoxLayout;

namespace sodalab {

class AxisEditor;

/// What is swept and measured, how far it has come, and Tune for me.
class SweepControls : public QScrollArea {
public:
    explicit SweepControls(Session& session);

private:
    void addPictures();
    void choose(SweepPicture picture);
    void addMeasure();
    void addProgress();
    void addTuning();
    void showScenario();
    void showProgress();
    void showTuning();

    Session& session_;
    std::map<SweepPicture, std::pair<SweepSpec, std::string>> last_;  // each picture's last sweep and `show`
    QVBoxLayout* column_ = nullptr;
    QButtonGroup* pictures_ = nullptr;
    std::array<AxisEditor*, 2> axes_{};
    QToolButton* measure_ = nullptr;
    QToolButton* learner_ = nullptr;
    QLineEdit* seeds_ = nullptr;
    QProgressBar* bar_ = nullptr;
    QLabel* status_ = nullptr;
    QToolButton* stop_ = nullptr;
    QToolButton* tune_ = nullptr;
    QLabel* tuned_ = nullptr;
};

}  // namespace sodalab
