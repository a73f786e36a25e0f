#pragma once

#include "ui/panels/files/file_actions.h"

class QWidget;
#include "ui/session/recovery.h"

namespace sodalab {

/// Whether closing the window would lose nothing. If it would, this asks, and calls `leave` if the answer allows it.
bool mayCloseAtOnce(QWidget* window, Session& session, FileActions& files, const std::function<void()>& leave);

/// Asks what to do with the latest edits that a crash has left, if there are any. From now on, the window's banner
/// says so if new edits cannot be kept.
void offerRecovery(QWidget* window, Session& session, Recovery& recovery);

}  // namespace sodalab
