#pragma once

#include <QWidget>

#include "ui/session/player_edits.h"
#include "ui/session/session.h"

class QButtonGroup;

namespace sodalab {

class SettingRow;

/// One player's set: its kind, its size, and the keys of that kind.
class PlayerRows : public QWidget {
public:
    PlayerRows(Session& session, PlayerKey player);

    void display();

private:
    SettingRow* addRow(const std::string& name, const std::string& label, const std::string& help,
                       const std::function<void(Scenario&, const Value&)>& apply = {});
    std::string keyOf(const std::string& name) const;
    Value valueOf(const std::string& name) const;

    Session& session_;
    PlayerKey player_;
    std::string symbol_;
    QButtonGroup* shapes_;
    SettingRow *size_, *range_, *box_, *centre_, *radius_, *labels_;
};

}  // namespace sodalab
