#include "ui/session/recent_files.h"
#include <QFileInfo>
#include <QSettings>

namespace sodalab {

QStringList recentFiles() {
    QStringList files = QSettings().value("recent").toStringList();
    files.removeIf([](const QString& file) { return !QFileInfo::exists(file); });
    return files;
}

void rememberFile(const QString& path) {
    constexpr qsizetype mostKept = 10;
    const QFileInfo file(path);
    if (!file.isFile()) return;
    QStringList files = recentFiles();
    files.removeAll(file.absoluteFilePath());
    files.prepend(file.absoluteFilePath());
    QSettings().setValue("recent", files.mid(0, mostKept));
}

}  // namespace sodalab
