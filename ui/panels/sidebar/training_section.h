#pragma once

#include <QToolButton>
#include "ui/panels/widgets/section.h"
#include "ui/session/session.h"

class QLabel;
class QMenu;

namespace sodalab {

class SettingRow;

/// The samples, the network and the adversary. It stands in place of the game's section.
class TrainingSection : public Section {
public:
    explicit TrainingSection(Session& session);

private:
    void fillDataMenu(QMenu& menu);
    void chooseFile(bool folder);
    /// A lesson keeps its steps.
    void startAfresh(const std::function<Scenario()>& fresh);
    void showScenario();
    void showNetwork();

    Session& session_;
    QToolButton* data_;
    QToolButton* label_;
    QToolButton* plain_;
    QLabel* network_;
    std::map<std::string, SettingRow*> rows_;
    double lastGamma_ = TrainingSpec().penalty();
};

}  // namespace sodalab
