#pragma once

#include <QWidget>

#include "ui/panels/file_actions.h"
#include "ui/session/session.h"

namespace sodalab {

class Transport;
class WatchPage;

class MainWindow : public QWidget {
    Q_OBJECT

public:
    explicit MainWindow(OpenedScenario opened);
    ~MainWindow() override;

    Session& session() { return session_; }

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeBanner();
    void showTitle();

    Session session_;
    FileActions files_;
    WatchPage* watch_;
    Transport* transport_;
    QWidget* banner_ = nullptr;
    bool mayClose_ = false;
};

}  // namespace sodalab
