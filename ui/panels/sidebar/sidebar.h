#pragma once

#include <QScrollArea>

#include "ui/session/session.h"

namespace sodalab {

class Sidebar : public QScrollArea {
public:
    explicit Sidebar(Session& session);

private:
    void orderTabs();
};

}  // namespace sodalab
