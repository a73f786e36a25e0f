#pragma once

#include <map>

#include "ui/panels/widgets/section.h"
#include "ui/session/session.h"

class QCheckBox;

namespace sodalab {

class SettingRow;

/// The settings of [run].
class RunSection : public Section {
public:
    explicit RunSection(Session& session);

private:
    void showScenario(Change how);
    void showCap();

    QCheckBox* classical_;
    const Session& session_;
    Document& document_;
    std::map<std::string, SettingRow*> rows_;
};

}  // namespace sodalab
