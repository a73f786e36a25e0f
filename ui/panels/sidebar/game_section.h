#pragma once

#include "ui/panels/widgets/section.h"
#include "ui/session/session.h"

class QLabel;

namespace sodalab {

class FormulaDisplay;
class FormulaField;
class PlayerRows;

/// The formula and how it was read, its constants, its parameters, and the sets that x and y live in.
class GameSection : public Section {
public:
    explicit GameSection(Session& session);

protected:
    void changeEvent(QEvent* event) override;

private:
    void showScenario(Change how);

    void showConstants();
    void rebuildNamedRows();

    Session& session_;
    FormulaField* formula_;
    FormulaDisplay* reading_;
    QLabel* constants_;
    std::array<PlayerRows*, 2> players_;
    QVBoxLayout* partColumn_;
    QVBoxLayout* parameterColumn_;
    std::vector<std::string> names_;  // of the parts and parameters that have rows
    std::vector<FormulaField*> parts_;
    std::vector<QWidget*> parameters_;  // each a SettingRow, or for an array an ArrayGrid
};

}  // namespace sodalab
