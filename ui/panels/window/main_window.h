#pragma once

#include <QWidget>
#include "ui/panels/files/file_actions.h"

namespace sodalab {

class Banner;
class EnvironmentBar;
class ExplorePage;
class ExportDialog;
class FirstScreen;
class GalleryPage;
class HelpDrawer;
class LessonBand;
class MenuBar;
class Sidebar;
class TopBar;
class TrainingBar;
class Transport;
class WatchPage;

class MainWindow : public QWidget {
    Q_OBJECT

public:
    explicit MainWindow(const OpenedScenario& opened);
    ~MainWindow() override;

    Session& session() { return session_; }

    /// Full screen, with the views, the step's words and sliders, and the transport alone.
    void setPresenting(bool presenting);
    /// As the window was when it was last closed.
    void restoreLayout();

    /// One picture and a few words in place of the controls, until another scenario is opened.
    void showFirstScreen();

    /// The menu bar's commands. Those that open something ask first about unsaved work.
    void openFirstScreen();
    void openEntry(const std::string& name);
    void startNewGame();
    void showControls();
    void selectFormula();
    void addThisAsStep();
    void showHelp(const QString& page);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void layOut();
    void connectParts();
    void addShortcuts();
    void showParts();
    void fitParts();
    void turnTo(MainPage page);
    void showPage();
    void focusPage();
    bool isExploring() const { return session_.pages.shown() == MainPage::Explore; }
    void showGallery(bool shown);
    void toggleHelp();
    void exportView(const std::string& view, const QString& extension, bool toClipboard);
    void escape();
    bool handleLetter(const QKeyEvent& event);
    void saveLayout();
    void showTitle();

    Session session_;
    FileActions files_;
    WatchPage* watch_;
    ExplorePage* explore_;
    TopBar* topBar_;
    Banner* banner_;
    Sidebar* sidebar_;
    FirstScreen* firstScreen_;
    LessonBand* band_;
    EnvironmentBar* environmentBar_;
    TrainingBar* trainingBar_;
    Transport* transport_;
    GalleryPage* gallery_;
    HelpDrawer* help_;
    QWidget* stage_;
    MenuBar* menuBar_;
    ExportDialog* exportDialog_ = nullptr;
    Qt::WindowStates stateBeforePresenting_;
    bool presenting_ = false;
    bool onFirstScreen_ = false;
    bool wantsSidebar_ = true;
    bool mayClose_ = false;
};

}  // namespace sodalab
