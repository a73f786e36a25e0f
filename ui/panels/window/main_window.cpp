#include "ui/panels/window/main_window.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>

#include <QMimeData>
#include <QScreen>
#include <QShortcut>
#include <QToolButton>

#include <QCloseEvent>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QPlainTextEdit>
#include <QSettings>
#include <QUrl>
#include "core/scenario/pins.h"
#include "ui/figures/passages.h"
#include "ui/panels/explore/explore_page.h"
#include "ui/panels/gallery/gallery_page.h"
#include "ui/panels/lesson/lesson_band.h"
#include "ui/panels/side_panel/side_panel.h"
#include "ui/panels/sidebar/sidebar.h"
#include "ui/panels/watch/environment_bar.h"
#include "ui/panels/watch/training_bar.h"
#include "ui/panels/watch/transport.h"
#include "ui/panels/watch/watch_page.h"
#include "ui/panels/widgets/look.h"
#include "ui/panels/window/banner.h"
#include "ui/panels/window/export_dialog.h"
#include "ui/panels/window/first_screen.h"
#include "ui/panels/window/help_drawer.h"
#include "ui/panels/window/menu_bar.h"
#include "ui/panels/window/top_bar.h"
#include "ui/panels/window/unsaved_work.h"
#include "ui/session/gallery.h"

namespace sodalab {

MainWindow::MainWindow(const OpenedScenario& opened)
    : session_(opened),
      files_(session_, this),
      watch_(new WatchPage(session_)),
      explore_(new ExplorePage(session_)),
      topBar_(new TopBar(session_, files_, *watch_, this)),
      banner_(new Banner(session_, files_)),
      sidebar_(new Sidebar(session_)),
      firstScreen_(new FirstScreen(session_)),
      band_(new LessonBand(session_, LessonBand::Role::AboveViews)),
      environmentBar_(new EnvironmentBar(session_)),
      trainingBar_(new TrainingBar(session_)),
      transport_(new Transport(session_)),
      gallery_(new GalleryPage),
      help_(new HelpDrawer(this)),
      stage_(new QWidget),
      menuBar_(new MenuBar(*this, files_, *watch_)) {
    layOut();
    connectParts();
    addShortcuts();
    setMinimumSize(1024, 600);
    resize(QSize(1600, 960).boundedTo(screen()->availableSize()));
    setAcceptDrops(true);
    showPage();
    focusPage();
    showTitle();
    if (!opened.faults.empty()) banner_->report(linesOf(opened.faults));
}

void MainWindow::layOut() {
    auto* page = makeColumn({band_, environmentBar_, trainingBar_, {watch_, 1}, {explore_, 1}}, {.spacing = 0});
    makeColumn({{makeRow({sidebar_, firstScreen_, {page, 1}}, {.spacing = 0}), 1}, transport_},
               {.on = stage_, .margins = QMargins(), .spacing = 0});
    makeColumn({menuBar_, topBar_, banner_, {stage_, 1}, {gallery_, 1}},
               {.on = this, .margins = QMargins(), .spacing = 0});
}

void MainWindow::connectParts() {
    connect(watch_, &WatchPage::exportAsked, this, &MainWindow::exportView);
    connect(explore_, &ExplorePage::exportAsked, this, &MainWindow::exportView);
    connect(topBar_, &TopBar::pageAsked, this, &MainWindow::turnTo);
    connect(topBar_, &TopBar::galleryAsked, this, [this] { showGallery(gallery_->isHidden()); });
    connect(topBar_, &TopBar::presentAsked, this, [this] { setPresenting(!presenting_); });
    connect(topBar_, &TopBar::panelAsked, this,
            [this] { isExploring() ? explore_->showLesson(!explore_->showsLesson()) : watch_->sidePanel().toggle(); });
    connect(topBar_, &TopBar::helpAsked, this, &MainWindow::toggleHelp);
    connect(topBar_, &TopBar::sidebarAsked, this, [this] {
        if (onFirstScreen_) return showControls();
        wantsSidebar_ = !wantsSidebar_;
        showParts();
    });
    for (const LessonBand* band : {band_, &watch_->words()}) {
        connect(band, &LessonBand::leaveAsked, this, [this] { setPresenting(false); });
        connect(band, &LessonBand::lessonAsked, this, &MainWindow::openEntry, Qt::QueuedConnection);
    }
    connect(band_, &LessonBand::contentChanged, this, &MainWindow::fitParts);
    connect(firstScreen_, &FirstScreen::courseAsked, this, [this] { openEntry(courseNames().front()); });
    connect(firstScreen_, &FirstScreen::newGameAsked, this, &MainWindow::startNewGame);
    connect(firstScreen_, &FirstScreen::galleryAsked, this, [this] { showGallery(true); });
    connect(firstScreen_, &FirstScreen::dashboardAsked, this, [this] {
        QSettings().setValue("firstScreen", false);
        openEntry(openingGame);
    });
    connect(gallery_, &GalleryPage::closeAsked, this, [this] { showGallery(false); });
    connect(gallery_, &GalleryPage::chosen, this, &MainWindow::openEntry);
    connect(&session_.document, &Document::changed, this, [this](Change how) {
        if (how == Change::Opened || isExploring()) onFirstScreen_ = false;
        showPage();
        if (how != Change::Opened) return;
        showGallery(false);
        if (isExploring() ? !explore_->showsLesson() : watch_->sidePanel().tab() != "lesson")
            QMetaObject::invokeMethod(this, &MainWindow::focusPage, Qt::QueuedConnection);
    });
    connect(&session_.document, &Document::lessonChanged, this, &MainWindow::showTitle);
    connect(&session_.document, &Document::saved, this, &MainWindow::showTitle);
}

void MainWindow::addShortcuts() {
    const auto add = [this](const char* key, const std::function<void()>& action) {
        auto* shortcut = new QShortcut(QKeySequence(key), this);
        connect(shortcut, &QShortcut::activated, this, action);
        return shortcut;
    };
    add("Ctrl+Q", [this] { close(); });
    add("F11", [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
    add("Ctrl+Shift+S", [this] { files_.saveAs(); });
    add("Ctrl+P", [this] { exportView(dashboardView, {}, false); });
    add("Ctrl+N", [this] { startNewGame(); });
    add("Ctrl+Return", [this] { addThisAsStep(); });
    add("Ctrl+F", [this] { selectFormula(); });
    // A clicker's keys must work wherever the focus is, but only while there are steps to walk.
    for (const int way : {-1, 1}) {
        QShortcut* turn = add(way < 0 ? "PgUp" : "PgDown", [this, way] { band_->turn(way); });
        turn->setParent(stage_);
        const auto enable = [this, turn] { turn->setEnabled(!session_.document.lesson().steps.empty()); };
        connect(&session_.document, &Document::lessonChanged, turn, enable);
        enable();
    }
}

void MainWindow::showFirstScreen() {
    onFirstScreen_ = true;
    showParts();
}

void MainWindow::openFirstScreen() {
    QSettings().remove("firstScreen");
    files_.adopt({firstScenario(), {}}, [this] { showFirstScreen(); });
}

void MainWindow::openEntry(const std::string& name) {
    files_.adopt({galleryScenario(name), {}});
}

void MainWindow::startNewGame() {
    files_.adopt({blankGame(), {}}, [this] { later(this, [this] { selectFormula(); }); });
}

void MainWindow::showControls() {
    wantsSidebar_ = true;
    onFirstScreen_ = false;
    setPresenting(false);
    showGallery(false);
}

void MainWindow::selectFormula() {
    if (session_.document.scenario().game.f.empty()) return;
    showControls();
    auto* formula = sidebar_->findChild<QWidget*>("game.f")->findChild<QPlainTextEdit*>();
    sidebar_->ensureWidgetVisible(formula);
    formula->setFocus();
    formula->selectAll();
}

void MainWindow::addThisAsStep() {
    if (presenting_ || gallery_->isVisible()) return;
    if (onFirstScreen_) showControls();
    isExploring() ? explore_->addThisAsStep() : watch_->addThisAsStep();
}

void MainWindow::fitParts() {
    const int beside = sidebar_->isHidden() ? 0 : sidebar_->width();
    band_->fitInto({width() - beside, height() * 28 / 100}, size());
    if (onFirstScreen_) firstScreen_->fitTo(size());
}

void MainWindow::showParts() {
    using Role = LessonBand::Role;
    menuBar_->setVisible(!presenting_);
    topBar_->setVisible(!presenting_ && !onFirstScreen_);
    sidebar_->setVisible(wantsSidebar_ && !presenting_ && !onFirstScreen_);
    firstScreen_->setVisible(onFirstScreen_ && !presenting_);
    watch_->sidePanel().keepClosed(onFirstScreen_);
    band_->setRole(!presenting_ ? Role::AboveViews : (isExploring() ? Role::AboveSweep : Role::Hidden));
    fitParts();
    transport_->setScale(presenting_ ? std::clamp(height() / 720.0, 1.0, 3.0) : 1);
}

void MainWindow::turnTo(MainPage page) {
    showGallery(false);
    session_.guarded([&] {
        session_.environment.finish();
        session_.pages.turnTo(page);
    });
}

void MainWindow::showPage() {
    const bool turned = watch_->isHidden() != isExploring();
    watch_->setHidden(isExploring());
    transport_->setHidden(isExploring());
    explore_->setHidden(!isExploring());
    showParts();
    if (turned) focusPage();
}

void MainWindow::focusPage() {
    isExploring() ? explore_->setFocus() : watch_->setFocus();
}

void MainWindow::setPresenting(bool presenting) {
    if (std::exchange(presenting_, presenting) != presenting) {
        if (presenting) stateBeforePresenting_ = windowState();
        setWindowState(presenting ? Qt::WindowFullScreen : stateBeforePresenting_);
        help_->hide();
        showGallery(false);
        focusPage();

        watch_->setPresenting(presenting);
        trainingBar_->setPresenting(presenting);
        explore_->setPresenting(presenting);
    }
    showParts();
}

void MainWindow::showGallery(bool shown) {
    if (gallery_->isHidden() != shown) return;
    if (shown) help_->hide();
    stage_->setVisible(!shown);
    gallery_->setVisible(shown);
    if (!shown) focusPage();
}

void MainWindow::showHelp(const QString& page) {
    if (help_->isHidden()) toggleHelp();
    help_->choose(page, presenting_ ? 15 : 13);
}

void MainWindow::toggleHelp() {
    help_->choose(presenting_ ? "Symbols" : "Formulas", presenting_ ? std::max(15, height() / 48) : 13);
    const int wide = presenting_ ? width() * 47 / 100 : std::min(600, width() - sidebar_->width());
    help_->setGeometry(
        QRect(QPoint(width() - wide, gallery_->isVisible() ? gallery_->y() : stage_->y()), rect().bottomRight()));
    help_->setVisible(help_->isHidden());
    help_->raise();
    // Someone who is typing a formula keeps their place in it.
    if (qobject_cast<QPlainTextEdit*>(focusWidget()) == nullptr) help_->isVisible() ? help_->setFocus() : focusPage();
}

void MainWindow::exportView(const std::string& view, const QString& extension, bool toClipboard) {
    std::vector<std::string> views = view == dashboardView ? watch_->viewsInSight() : std::vector{view};
    if (isExploring()) views = {sweepView};
    const bool few = views.size() <= 2;
    const PictureFormat format{few ? QSize(views.size() == 1 ? 1800 : 2640, 1200) : QSize(2640, 1650), 192,
                               few ? 12.0 : 9.75, &currentTheme()};
    const std::optional<Page> page = isExploring() ? explore_->page() : watch_->page(views, format.pixels);
    if (!page) return;
    if (extension.isEmpty()) {
        if (exportDialog_ == nullptr) exportDialog_ = new ExportDialog(session_, *watch_, *explore_, files_, this);
        exportDialog_->offer(views);
    } else if (extension == "csv") {
        toClipboard ? files_.copyNumbers(*page) : files_.exportNumbers(*page);
    } else {
        toClipboard ? files_.copyPicture(*page, format, false) : files_.exportPicture(*page, format, extension);
    }
}

void MainWindow::restoreLayout() {
    const QSettings settings;
    // A window as large as a small screen leaves no room for its frame.
    const bool fills = width() >= screen()->availableSize().width() || height() >= screen()->availableSize().height();
    if (!restoreGeometry(settings.value("geometry").toByteArray()) && fills) setWindowState(Qt::WindowMaximized);
    wantsSidebar_ = settings.value("sidebar", true).toBool();
    watch_->sidePanel().restore(settings.value("panel", "algorithm").toString().toStdString());
    showParts();
}

void MainWindow::saveLayout() {
    QSettings settings;
    if (!presenting_) settings.setValue("geometry", saveGeometry());
    settings.setValue("dark", currentTheme().dark);
    settings.setValue("sidebar", wantsSidebar_);
    settings.setValue("panel", QString::fromStdString(watch_->sidePanel().chosenTab()));
}

MainWindow::~MainWindow() {
    // The widgets refer to the session, so they must go before it does, and a field that loses the focus commits.
    if (QWidget* focused = focusWidget()) focused->clearFocus();
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

void MainWindow::showTitle() {
    const Document& document = session_.document;
    const std::string name =
        document.file().empty() ? plainTitle(document.lesson().title) : document.file().filename().string();
    setWindowTitle((name.empty() ? "Untitled" : QString::fromStdString(name).simplified().replace("[*]", "[*][*]")) +
                   "[*] – sodalab");
    setWindowModified(document.isModified());
}

/// Each press closes one thing, the uppermost first.
void MainWindow::escape() {
    const bool typing = focusWidget() != nullptr && focusWidget()->testAttribute(Qt::WA_InputMethodEnabled);
    if (banner_->isVisible() && session_.document.doubt() == nullptr) {
        banner_->hide();
    } else if (help_->isVisible()) {
        help_->hide();
    } else if (gallery_->isVisible()) {
        showGallery(false);
    } else if (session_.environment.isActive() && !typing) {
        session_.guarded([this] { session_.environment.finish(); });
    } else if (!typing && (isExploring() || !watch_->restore())) {
        setPresenting(false);
    }
    if (gallery_->isHidden()) focusPage();
}

bool MainWindow::handleLetter(const QKeyEvent& event) {
    SidePanel& panel = watch_->sidePanel();
    const bool shifted = event.modifiers().testFlag(Qt::ShiftModifier);
    switch (event.key()) {
        case Qt::Key_A: panel.toggle("algorithm"); break;
        case Qt::Key_T: panel.toggle("theorems"); break;
        case Qt::Key_V: panel.toggle("values"); break;
        case Qt::Key_S:
            if (!presenting_) panel.toggle("lesson");  // the room should not see the editor
            break;
        case Qt::Key_N: panel.followNextLearner(); break;
        case Qt::Key_P: session_.attempt(shifted ? unpinAll : pinRun); break;
        default: return false;
    }
    return true;
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Escape) return escape();
    if (key == Qt::Key_S && explore_->isVisible() && !presenting_)
        return explore_->showLesson(!explore_->showsLesson());
    if (gallery_->isVisible() || isExploring() ||
        event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier))
        return event->ignore();
    if (session_.environment.isActive() && (key == Qt::Key_Up || key == Qt::Key_Down))
        return environmentBar_->nudge(key == Qt::Key_Up ? 1 : -1);
    event->setAccepted(handleLetter(*event) || transport_->handleKey(*event));
}

void MainWindow::resizeEvent(QResizeEvent* /*event*/) {
    help_->setGeometry(QRect(QPoint(width() - help_->width(), help_->y()), rect().bottomRight()));
    showParts();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    const auto leave = [this] {
        mayClose_ = true;
        QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
    };
    event->setAccepted(mayClose_ || mayCloseAtOnce(this, session_, files_, leave));
    if (event->isAccepted()) saveLayout();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    const QList<QUrl> urls = event->mimeData()->urls();
    if (urls.size() == 1 && urls.front().isLocalFile()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    files_.open(event->mimeData()->urls().value(0).toLocalFile().toStdString());
}

}  // namespace sodalab
