#include "ui/panels/window/top_bar.h"

#include <QMenu>
#include <QShortcut>
#include <QToolButton>
#include "core/scenario/pins.h"
#include "ui/figures/passages.h"
#include "ui/panels/files/file_actions.h"
#include "ui/panels/watch/watch_page.h"
#include "ui/panels/widgets/elided_label.h"
#include "ui/panels/widgets/look.h"
#include "ui/panels/window/menus.h"
#include "ui/panels/window/notice.h"
#include "ui/panels/window/warning_list.h"

namespace sodalab {
namespace {

QToolButton* makeArrow(const QString& name, const QString& tip) {
    QToolButton* button = makeIconButton(name, "down", tip, 14);
    button->setFixedSize(17, 28);
    return button;
}

}  // namespace

TopBar::TopBar(Session& session, FileActions& files, WatchPage& watch, QWidget* window)
    : QWidget(window),
      session_(session),
      files_(files),
      watch_(watch),
      row_(makeRow({}, {.on = this, .margins = QMargins(6, 0, 8, 1), .spacing = 0})),
      title_(new ElidedLabel),
      credit_(new ElidedLabel("muted")) {
    setObjectName("topBar");
    setAttribute(Qt::WA_StyledBackground);
    setFixedHeight(38);
    addFileButtons();
    addHistoryButtons();
    addPageButtons();
    addRunButtons();
    addNoticeAndTitle();
    addWindowButtons();
    connect(&session.document, &Document::lessonChanged, this, &TopBar::showTitle);
    showTitle();
}

QToolButton* TopBar::add(QToolButton* button, const char* key, const std::function<void()>& action) {
    if (const QKeySequence keys(key); !keys.isEmpty()) {
        connect(new QShortcut(keys, parentWidget()), &QShortcut::activated, button, &QToolButton::click);
        button->setToolTip(QString("%1 (%2)").arg(button->toolTip(), keys.toString(QKeySequence::NativeText)));
    }
    if (action) connect(button, &QToolButton::clicked, this, action);
    row_->addWidget(button);
    return button;
}

void TopBar::addMenu(QToolButton* button, const char* key, const std::function<void(QMenu&)>& fill) {
    QMenu* menu = addMenuTo(add(button, key, {}));
    connect(menu, &QMenu::aboutToShow, this, [menu, fill] {
        qDeleteAll(menu->findChildren<QMenu*>());
        menu->clear();
        fill(*menu);
    });
}

void TopBar::addFileButtons() {
    add(makeButton("gallery", "Gallery", "Lessons and ready games"), "Ctrl+G", [this] { emit galleryAsked(); });
    add(makeButton("open", "Open", "Open a scenario, a lesson, an exported picture or a table"), "Ctrl+O",
        [this] { files_.chooseAndOpen(); });
    addMenu(makeArrow("recent", "Recent files"), "Ctrl+R", [this](QMenu& menu) { fillRecentMenu(menu, files_); });
    add(makeButton("save", "Save", "Save the scenario"), "Ctrl+S", [this] { files_.save(); });
    addMenu(makeButton("export", "Export", "Write a picture, an animation or a table"), "Ctrl+E",
            [this](QMenu& menu) { fillExportMenu(menu, session_, files_, watch_); });
}

void TopBar::addHistoryButtons() {
    QUndoStack& history = session_.document.history();
    QToolButton* undo = add(makeIconButton("undo", "undo", "Undo", 19), "Ctrl+Z", [&history] { history.undo(); });
    QToolButton* redo = add(makeIconButton("redo", "redo", "Redo", 19), "Ctrl+Shift+Z", [&history] { history.redo(); });
    connect(&history, &QUndoStack::canUndoChanged, undo, &QWidget::setEnabled);
    connect(&history, &QUndoStack::canRedoChanged, redo, &QWidget::setEnabled);
    undo->setEnabled(false);
    redo->setEnabled(false);
}

void TopBar::addPageButtons() {
    row_->addSpacing(6);
    const auto addPage = [this](MainPage page, QToolButton* button, const char* key) {
        button->setCheckable(true);
        const auto follow = [this, button, page] { button->setChecked(session_.pages.shown() == page); };
        add(button, key, [this, page, follow] {
            emit pageAsked(page);
            follow();
        });
        connect(&session_.document, &Document::changed, button, follow);
        follow();
    };
    addPage(MainPage::Watch, makeButton("watch", "Watch", "One run, step by step"), "Ctrl+1");
    addPage(MainPage::Explore, makeButton("explore", "Explore", "Many runs: sweeps, maps and fronts"), "Ctrl+2");
    addPage(MainPage::Train, makeButton("train", "Train", "The same learners train a network against an adversary"),
            "Ctrl+3");
}

void TopBar::addRunButtons() {
    row_->addSpacing(6);
    addMenu(makeButton("views", "Views", "Choose the views on the page"), "Ctrl+L",
            [this](QMenu& menu) { fillViewsMenu(menu, session_); });
    add(makeButton("pin", "Pin run", "Keep these curves as ghosts, to compare the next setting with (P)"), "",
        [this] { session_.attempt(pinRun); });
    addMenu(makeArrow("pins", "Remove pinned runs"), "", [this](QMenu& menu) { fillPinsMenu(menu, session_); });
    addMenu(makeButton("environment", "Environment",
                       "Be the environment: move a parameter by hand while the rounds arrive"),
            "Ctrl+K", [this](QMenu& menu) { fillEnvironmentMenu(menu, session_); });
    add(makeButton("present", "Present", "Full screen, with large type and thick lines"), "F5",
        [this] { emit presentAsked(); });
}

void TopBar::addNoticeAndTitle() {
    auto* notice = new Notice(session_);
    LongExport& longExport = files_.longExport();
    connect(&files_, &FileActions::done, notice, &Notice::announce);
    connect(&longExport, &LongExport::progressed, notice, [notice, &longExport](int percent) {
        notice->setTask(QString("Writing the %1… %2%").arg(longExport.subject()).arg(percent),
                        [&longExport] { longExport.cancel(); });
    });
    connect(&longExport, &LongExport::ended, notice, [notice] { notice->setTask({}); });
    title_->setFont(textFont(13, QFont::Medium));
    credit_->setObjectName("credit");
    credit_->setStyleSheet("font-size: 10px");
    auto* titles = makeColumn({}, {.spacing = 0});
    titles->setAlignment(Qt::AlignVCenter);
    for (QLabel* label : {title_, credit_}) {
        label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);  // the notice has first call on the room
        titles->addWidget(label);
    }
    row_->addSpacing(8);
    row_->addWidget(notice);
    row_->addSpacing(3);
    row_->addWidget(new WarningList(session_));
    row_->addSpacing(8);
    row_->addLayout(titles, 1);
    row_->addSpacing(8);
}

void TopBar::addWindowButtons() {
    add(makeIconButton("toggleSidebar", "sidebar", "Show or hide the controls", 19), "Ctrl+B",
        [this] { emit sidebarAsked(); });
    add(makeIconButton("togglePanel", "panel", "Show or hide the side panel (A, T, V or S)", 19), "",
        [this] { emit panelAsked(); });
    add(makeIconButton("theme", "theme", "Light or dark theme", 19), "Ctrl+D",
        [] { applyTheme(currentTheme().dark ? lightTheme() : darkTheme()); });
    add(makeIconButton("help", "help", "The formula language, the symbols and the keys", 19), "F1",
        [this] { emit helpAsked(); });
}

void TopBar::showTitle() {
    const Scenario& scenario = session_.document.scenario();
    for (const QString name : {"views", "pin", "pins", "environment"}) {
        auto* ofWatch = findChild<QToolButton*>(name);
        ofWatch->setEnabled(name == "environment" ? session_.pages.shown() == MainPage::Watch
                                                  : !scenario.layout.explores);
        ofWatch->setVisible(ofWatch->isEnabled());
    }
    title_->setText(QString::fromStdString(plainTitle(session_.document.lesson().title)));
    credit_->setText(QString::fromStdString(scenario.data.credit));
    credit_->setHidden(scenario.data.credit.empty());
}

}  // namespace sodalab
