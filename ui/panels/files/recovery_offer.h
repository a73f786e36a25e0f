#pragma once

#include "ui/session/recovery.h"
#include "ui/session/session.h"

class QWidget;

namespace sodalab {

/// Asks what to do with the latest edits that a crash has left, if there are any. From now on, the window's banner
/// says so if new edits cannot be kept.
void offerRecovery(QWidget* window, Session& session, Recovery& recovery);

}  // namespace sodalab
