#include "ui/panels/top_bar.h"

#include <QBoxLayout>
#include <QMenu>
#include <QShortcut>
#include <QToolButton>

#include "core/scenario/view_list.h"
#include "ui/panels/elided_label.h"
#include "ui/panels/file_actions.h"
#include "ui/panels/look.h"
#include "ui/panels/notice.h"
#include "ui/panels/watch_page.h"
#include "ui/session/gallery.h"

namespace sodalab {
namespace {

QToolButton* withKey(QToolButton* button, const QKeySequence& key) {
    QObject::connect(new QShortcut(key, button), &QShortcut::activated, button, &QToolButton::click);
    button->setToolTip(QString("%1 (%2)").arg(button->toolTip(), key.toString(QKeySequence::NativeText)));
    return button;
}

}  // namespace

TopBar::TopBar(Session& session, FileActions& files, WatchPage& watch)
    : session_(session), files_(files), watch_(watch), title_(new ElidedLabel), credit_(new ElidedLabel("muted")) {
    setObjectName("topBar");
    setAttribute(Qt::WA_StyledBackground);
    setFixedHeight(42);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 0, 8, 1);
    row->setSpacing(1);
    addFileButtons(*row);
    addHistoryButtons(*row);

    auto* notice = new Notice(session);
    connect(&files, &FileActions::done, notice, &Notice::announce);
    title_->setFont(textFont(13, QFont::Medium));
    credit_->setObjectName("credit");
    credit_->setStyleSheet("font-size: 10px");
    auto* titles = new QVBoxLayout;
    titles->setSpacing(0);
    titles->setAlignment(Qt::AlignVCenter);
    for (QLabel* label : {title_, credit_}) {
        label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);  // the notice has first call on the room
        titles->addWidget(label);
    }
    QToolButton* theme = withKey(makeIconButton("theme", "theme", "Light or dark theme", 19), QKeySequence("Ctrl+D"));
    connect(theme, &QToolButton::clicked, this, [] { applyTheme(currentTheme().dark ? lightTheme() : darkTheme()); });
    row->addSpacing(12);
    row->addWidget(notice);
    row->addSpacing(8);
    row->addLayout(titles, 1);
    row->addSpacing(8);
    row->addWidget(theme);
    connect(&session.document, &Document::changed, this, &TopBar::showTitle);
    showTitle();
}

void TopBar::addFileButtons(QBoxLayout& row) {
    QToolButton* gallery = withKey(makeButton("gallery", "Gallery", "Open a ready game"), QKeySequence("Ctrl+G"));
    QToolButton* open =
        withKey(makeButton("open", "Open", "Open a scenario, an exported picture or a table"), QKeySequence::Open);
    QToolButton* save = withKey(makeButton("save", "Save", "Save the scenario"), QKeySequence::Save);
    QToolButton* exports =
        withKey(makeButton("export", "Export", "Write a picture or a table"), QKeySequence("Ctrl+E"));
    fillGallery(*addMenuTo(gallery));
    QMenu* exportMenu = addMenuTo(exports);
    connect(exportMenu, &QMenu::aboutToShow, this, [this, exportMenu] { fillExports(*exportMenu); });
    connect(open, &QToolButton::clicked, &files_, &FileActions::chooseAndOpen);
    connect(save, &QToolButton::clicked, this, [this] { files_.save(); });
    connect(new QShortcut(QKeySequence("Ctrl+Shift+S"), this), &QShortcut::activated, this,
            [this] { files_.saveAs(); });
    for (QToolButton* button : {gallery, open, save, exports}) row.addWidget(button);
}

void TopBar::addHistoryButtons(QBoxLayout& row) {
    QUndoStack& history = session_.document.history();
    QToolButton* undo = withKey(makeIconButton("undo", "undo", "Undo", 19), QKeySequence("Ctrl+Z"));
    QToolButton* redo = withKey(makeIconButton("redo", "redo", "Redo", 19), QKeySequence("Ctrl+Shift+Z"));
    connect(undo, &QToolButton::clicked, &history, &QUndoStack::undo);
    connect(redo, &QToolButton::clicked, &history, &QUndoStack::redo);
    connect(&history, &QUndoStack::canUndoChanged, undo, &QWidget::setEnabled);
    connect(&history, &QUndoStack::canRedoChanged, redo, &QWidget::setEnabled);
    for (QToolButton* button : {undo, redo}) {
        button->setEnabled(false);
        row.addWidget(button);
    }
}

void TopBar::fillGallery(QMenu& menu) {
    for (const std::string& name : galleryNames()) {
        const Scenario scenario = galleryScenario(name);
        QAction* action = menu.addAction(menuText(scenario.title) + "\t" + menuText(name), this, [this, scenario] {
            files_.adopt({scenario, {}});
        });
        action->setToolTip(tipText(QString::fromStdString(scenario.notes).simplified()));
    }
}

void TopBar::fillExports(QMenu& menu) {
    qDeleteAll(menu.findChildren<QMenu*>());
    menu.clear();
    std::vector<std::string> views = {"dashboard"};
    for (const ViewInfo& info : viewList()) {
        if (std::ranges::count(watch_.cells(), info.name, &PageCell::view) > 0) views.push_back(info.name);
    }
    for (const auto& [heading, kind] : {std::pair{"Picture (PNG)", "png"}, {"Plotted numbers (CSV)", "csv"}}) {
        QMenu* choices = menu.addMenu(heading);
        for (const std::string& view : views) {
            choices->addAction(menuText(findView(view).label) + "…", this,
                               [this, view, extension = kind] { emit watch_.exportAsked(view, extension); });
        }
    }
    menu.addAction("Table of rounds (CSV)…", &files_, &FileActions::exportRounds);
    menu.addAction("Resolved scenario, data included…", &files_, &FileActions::exportResolvedScenario);
    for (QAction* action : menu.actions()) action->setEnabled(session_.runs.run() != nullptr);
    menu.addSeparator();
    menu.addAction("Save the scenario as…\tCtrl+Shift+S", this, [this] { files_.saveAs(); });
}

void TopBar::showTitle() {
    const Scenario& scenario = session_.document.scenario();
    title_->setText(QString::fromStdString(scenario.title));
    credit_->setText(QString::fromStdString(scenario.data.credit));
    credit_->setHidden(scenario.data.credit.empty());
}

}  // namespace sodalab
