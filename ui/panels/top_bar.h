#pragma once

#include <QWidget>

#include "ui/session/session.h"

class QBoxLayout;
class QLabel;
class QMenu;

namespace sodalab {

class FileActions;
class WatchPage;

/// The gallery, the file and undo buttons, the notice, and the scenario's title with its data credit.
class TopBar : public QWidget {
    Q_OBJECT

public:
    TopBar(Session& session, FileActions& files, WatchPage& watch);

private:
    void addFileButtons(QBoxLayout& row);
    void addHistoryButtons(QBoxLayout& row);
    void fillGallery(QMenu& menu);
    void fillExports(QMenu& menu);
    void showTitle();

    Session& session_;
    FileActions& files_;
    WatchPage& watch_;
    QLabel* title_;
    QLabel* credit_;
};

}  // namespace sodalab
