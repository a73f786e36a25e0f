#pragma once

#include "ui/session/session.h"

class QMenu;

namespace sodalab {

class FileActions;
class WatchPage;

/// The top bar's menus, filled afresh each time that they open.

void fillRecentMenu(QMenu& menu, FileActions& files);
void fillExportMenu(QMenu& menu, Session& session, FileActions& files, WatchPage& watch);
void fillViewsMenu(QMenu& menu, Session& session);
void fillPinsMenu(QMenu& menu, Session& session);
void fillEnvironmentMenu(QMenu& menu, Session& session);

}  // namespace sodalab
