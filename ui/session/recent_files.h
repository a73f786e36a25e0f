#pragma once

#include <QStringList>

namespace sodalab {

/// The files opened or saved last, the latest first. Those that are gone are left out.
QStringList recentFiles();
void rememberFile(const QString& path);

}  // namespace sodalab
