#include "ui/panels/window/menu_bar.h"

#include <QApplication>
#include <QToolButton>

#include "ui/figures/passages.h"
#include "ui/panels/watch/watch_page.h"
#include "ui/panels/widgets/look.h"
#include "ui/panels/widgets/question.h"
#include "ui/panels/window/main_window.h"
#include "ui/panels/window/menus.h"
#include "ui/session/gallery.h"

namespace sodalab {

MenuBar::MenuBar(MainWindow& window, FileActions& files, WatchPage& watch)
    : window_(window), session_(window.session()), files_(files), watch_(watch) {
    setObjectName("menuBar");
    addHeading("&File", &MenuBar::fillFile);
    addHeading("&Edit", &MenuBar::fillEdit);
    addHeading("&View", &MenuBar::fillView);
    addHeading("&Run", &MenuBar::fillRun);
    addHeading("&Course", &MenuBar::fillCourse);
    addHeading("&Help", &MenuBar::fillHelp);
}

void MenuBar::addHeading(const QString& text, void (MenuBar::*fill)(QMenu&)) {
    QMenu* menu = addMenu(text);
    connect(menu, &QMenu::aboutToShow, this, [this, menu, fill] {
        qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        menu->clear();
        (this->*fill)(*menu);
    });
}

QAction* MenuBar::addForButton(QMenu& menu, const QString& text, const QString& button) {
    auto* found = window_.findChild<QToolButton*>(button);
    QAction* action = menu.addAction(text, found, &QToolButton::click);
    action->setEnabled(found->isEnabled());
    action->setCheckable(found->isCheckable());
    action->setChecked(found->isChecked());
    return action;
}

void MenuBar::fillFile(QMenu& menu) {
    menu.addAction("New game\tCtrl+N", &window_, &MainWindow::startNewGame);
    addForButton(menu, "Open…\tCtrl+O", "open");
    fillRecentMenu(*menu.addMenu("Open recent"), files_);
    addForButton(menu, "Gallery\tCtrl+G", "gallery");
    menu.addSeparator();
    addForButton(menu, "Save\tCtrl+S", "save");
    menu.addAction("Save as…\tCtrl+Shift+S", &files_, [this] { files_.saveAs(); });
    fillExportMenu(*menu.addMenu("Export"), session_, files_, watch_);
    menu.addSeparator();
    menu.addAction("Quit\tCtrl+Q", &window_, &QWidget::close);
}

void MenuBar::fillEdit(QMenu& menu) {
    addForButton(menu, "Undo\tCtrl+Z", "undo");
    addForButton(menu, "Redo\tCtrl+Shift+Z", "redo");
    menu.addSeparator();
    menu.addAction("The formula\tCtrl+F", &window_, &MainWindow::selectFormula)
        ->setEnabled(session_.document.traits().hasLandscape);
    menu.addAction("The title and the notes", this, [this] {
        window_.showControls();
        window_.findChild<QToolButton*>("editAbout")->setChecked(true);
    });
    menu.addAction("Add this as a lesson's step\tCtrl+Return", &window_, &MainWindow::addThisAsStep);
}

void MenuBar::fillView(QMenu& menu) {
    addForButton(menu, "Watch one run\tCtrl+1", "watch");
    addForButton(menu, "Explore many\tCtrl+2", "explore");
    addForButton(menu, "Train a network\tCtrl+3", "train");
    menu.addSeparator();
    QMenu* views = menu.addMenu("Views on the page");
    fillViewsMenu(*views, session_);
    views->setEnabled(session_.pages.shown() != MainPage::Explore);
    addForButton(menu, "Show or hide the controls\tCtrl+B", "toggleSidebar");
    addForButton(menu, "Show or hide the side panel", "togglePanel");
    addForButton(menu, "Light or dark theme\tCtrl+D", "theme");
    menu.addSeparator();
    addForButton(menu, "Present\tF5", "present");
}

void MenuBar::fillRun(QMenu& menu) {
    addForButton(menu, "Play or pause\tSpace", "play");
    addForButton(menu, "To the start\tHome", "first");
    addForButton(menu, "To the end\tEnd", "last");
    menu.addSeparator();
    addForButton(menu, "Pin this run\tP", "pin");
    fillPinsMenu(*menu.addMenu("Pinned runs"), session_);
    QMenu* environment = menu.addMenu("Be the environment");
    fillEnvironmentMenu(*environment, session_);
    environment->setEnabled(session_.pages.shown() == MainPage::Watch);
    if (session_.pages.shown() != MainPage::Explore) return;
    for (QAction* action : menu.actions()) action->setEnabled(false);
}

void MenuBar::fillCourse(QMenu& menu) {
    for (int number = 0; const std::string& name : courseNames()) {
        addSwitch(menu, QString("%1  %2").arg(++number).arg(menuText(plainTitle(galleryTitle(name)))),
                  galleryTitle(name) == session_.document.lesson().title, [this, name] { window_.openEntry(name); });
    }
}

void MenuBar::fillHelp(QMenu& menu) {
    menu.addAction("The first screen", &window_, &MainWindow::openFirstScreen);
    for (const QString page : {"Formulas", "Symbols", "Keys"})
        menu.addAction(page, this, [this, page] { window_.showHelp(page); });
    menu.addSeparator();
    menu.addAction("About sodalab", this, [this] {
        ask(&window_,
            "sodalab " + QApplication::applicationVersion() +
                "\n\nFor seeing min-max optimisation. SODA, SODA-SFO and onlineGDmax are from the paper Online Min-max "
                "Optimization: "
                "Nonconvexity, Nonstationarity, and Dynamic Regret, by Huang, Cheng, Liang and Huang.",
            {{QMessageBox::Cancel, "Close"}});
    });
}

}  // namespace sodalab
