#pragma once

#include <QWidget>
#include "ui/session/session.h"

class QBoxLayout;
class QLabel;
class QMenu;
class QToolButton;

namespace sodalab {

class FileActions;
class WatchPage;

/// The window's commands, the notice, and the scenario's title with its data credit. Its keys work while it is hidden.
class TopBar : public QWidget {
    Q_OBJECT

public:
    TopBar(Session& session, FileActions& files, WatchPage& watch, QWidget* window);

signals:
    void galleryAsked();
    void pageAsked(MainPage page);
    void presentAsked();
    void sidebarAsked();
    void panelAsked();
    void helpAsked();

private:
    QToolButton* add(QToolButton* button, const char* key, const std::function<void()>& action);
    void addMenu(QToolButton* button, const char* key, const std::function<void(QMenu&)>& fill);
    void addFileButtons();
    void addHistoryButtons();
    void addPageButtons();
    void addRunButtons();
    void addNoticeAndTitle();
    void addWindowButtons();
    void showTitle();

    Session& session_;
    FileActions& files_;
    WatchPage& watch_;
    QBoxLayout* row_;
    QLabel* title_;
    QLabel* credit_;
};

}  // namespace sodalab
