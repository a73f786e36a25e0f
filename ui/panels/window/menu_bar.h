#pragma once

#include <QMenuBar>

#include "ui/session/session.h"

namespace sodalab {

class FileActions;
class MainWindow;
class WatchPage;

/// Every command of the window under its usual heading. The keys that it shows belong to the window and its buttons.
class MenuBar : public QMenuBar {
public:
    MenuBar(MainWindow& window, FileActions& files, WatchPage& watch);

private:
    void addHeading(const QString& text, void (MenuBar::*fill)(QMenu&));
    /// An entry that does what the window's button of this name does.
    QAction* addForButton(QMenu& menu, const QString& text, const QString& button);
    void fillFile(QMenu& menu);
    void fillEdit(QMenu& menu);
    void fillView(QMenu& menu);
    void fillRun(QMenu& menu);
    void fillCourse(QMenu& menu);
    void fillHelp(QMenu& menu);

    MainWindow& window_;
    Session& session_;
    FileActions& files_;
    WatchPage& watch_;
};

}  // namespace sodalab
