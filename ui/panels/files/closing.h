#pragma once

#include "ui/panels/files/file_actions.h"

class QWidget;

namespace sodalab {

/// Whether closing the window would lose nothing. If it would, this asks, and calls `leave` if the answer allows it.
bool mayCloseAtOnce(QWidget* window, Session& session, FileActions& files, const std::function<void()>& leave);

}  // namespace sodalab
