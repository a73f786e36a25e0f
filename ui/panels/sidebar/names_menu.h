#pragma once

#include "ui/session/session.h"

class QMenu;

namespace sodalab {

/// Lists the game's parameters and parts. Each opens a form that renames, changes or removes it.
void fillNamesMenu(QMenu& menu, Session& session);

}  // namespace sodalab
