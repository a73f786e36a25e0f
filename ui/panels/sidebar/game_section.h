#pragma once

#include "ui/panels/widgets/section.h"
#include "ui/session/session.h"

class QButtonGroup;
class QLabel;

namespace sodalab {

class FormulaDisplay;
class FormulaField;
class SettingRow;

/// The formula and how it was read, its constants, its parameters, and the sets that x and y live in.
class GameSection : public Section {
public:
    explicit GameSection(Session& session);

protected:
    void changeEvent(QEvent* event) override;

private:
    void addDomainRows();
    void showScenario(Change how);
    void showDomain();
    void showConstants();
    void rebuildNamedRows();

    Session& session_;
    FormulaField* formula_;
    FormulaDisplay* reading_;
    QLabel* constants_;
    QVBoxLayout* partColumn_;
    QVBoxLayout* parameterColumn_;
    std::vector<std::string> names_;  // of the parts and parameters that have rows
    std::vector<FormulaField*> parts_;
    std::vector<SettingRow*> parameters_;
    SettingRow* xRange_ = nullptr;
    SettingRow* yBox_ = nullptr;
    SettingRow* centre_ = nullptr;
    SettingRow* radius_ = nullptr;
    QButtonGroup* shapes_ = nullptr;
};

}  // namespace sodalab
