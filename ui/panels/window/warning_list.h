#pragma once

#include <QToolButton>

#include "ui/session/session.h"

namespace sodalab {

/// Counts the warnings of the run or the sweep on screen, and opens the whole list, as the commands print it.
class WarningList : public QToolButton {
public:
    explicit WarningList(Session& session);

private:
    std::vector<std::string> warnings() const;
    void refresh();
    void open();

    Session& session_;
};

}  // namespace sodalab
