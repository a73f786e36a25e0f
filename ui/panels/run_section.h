#pragma once

#include <map>

#include "ui/panels/section.h"
#include "ui/session/document.h"

namespace sodalab {

class SettingRow;

/// The settings of [run].
class RunSection : public Section {
    Q_OBJECT

public:
    explicit RunSection(Document& document);

private:
    void showScenario();

    Document& document_;
    std::map<std::string, SettingRow*> rows_;
};

}  // namespace sodalab
