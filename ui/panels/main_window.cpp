#include "ui/panels/main_window.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QShortcut>
#include <QToolButton>

#include "ui/panels/look.h"
#include "ui/panels/sidebar.h"
#include "ui/panels/top_bar.h"
#include "ui/panels/transport.h"
#include "ui/panels/watch_page.h"

namespace sodalab {

MainWindow::MainWindow(OpenedScenario opened)
    : session_(std::move(opened)),
      files_(session_, this),
      watch_(new WatchPage(session_)),
      transport_(new Transport(session_)) {
    auto* column = new QVBoxLayout(this);
    auto* middle = new QHBoxLayout;
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(new TopBar(session_, files_, *watch_));
    column->addWidget(banner_ = makeBanner());
    column->addLayout(middle, 1);
    middle->addWidget(new Sidebar(session_));
    middle->addWidget(watch_, 1);
    column->addWidget(transport_);
    setMinimumSize(1100, 620);
    resize(QSize(1600, 960).boundedTo(screen()->availableSize()));
    setAcceptDrops(true);
    watch_->setFocus();

    connect(watch_, &WatchPage::exportAsked, this, [this](const std::string& view, const QString& extension) {
        if (const auto page = watch_->page(view)) files_.exportPage(*page, QString::fromStdString(view), extension);
    });
    connect(watch_, &WatchPage::copyAsked, this, [this](const std::string& view, const QString& extension) {
        if (const auto page = watch_->page(view)) files_.copyPage(*page, extension);
    });
    connect(&session_.document, &Document::changed, this, &MainWindow::showTitle);
    connect(
        &session_.document, &Document::changed, this,
        [this](Change how) {
            if (how == Change::Opened) watch_->setFocus();
        },
        Qt::QueuedConnection);
    connect(&session_.document, &Document::saved, this, &MainWindow::showTitle);
    connect(new QShortcut(QKeySequence("Ctrl+Q"), this), &QShortcut::activated, this, &QWidget::close);
    connect(new QShortcut(QKeySequence("F11"), this), &QShortcut::activated, this,
            [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
    showTitle();
}

MainWindow::~MainWindow() {
    // The widgets refer to the session, so they must go before it does, and a field that loses the focus commits.
    if (QWidget* focused = focusWidget()) focused->clearFocus();
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QWidget* MainWindow::makeBanner() {
    auto* banner = new QFrame;
    banner->setObjectName("banner");
    QLabel* message = makeLabel({});
    message->setObjectName("bannerText");
    message->setWordWrap(true);
    message->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QToolButton* dismiss = makeIconButton("dismiss", "close", "Dismiss (Esc)");
    auto* row = new QHBoxLayout(banner);
    row->setContentsMargins(12, 6, 8, 6);
    row->addWidget(message, 1);
    row->addWidget(dismiss);
    banner->hide();

    const auto report = [banner, message](const QString& text) {
        message->setText(text);
        banner->show();
    };
    connect(&session_, &Session::failed, banner, report);
    connect(&files_, &FileActions::failed, banner, report);
    connect(&session_.document, &Document::changed, banner, &QWidget::hide);
    connect(&files_, &FileActions::done, banner, &QWidget::hide);
    connect(dismiss, &QToolButton::clicked, banner, &QWidget::hide);
    return banner;
}

void MainWindow::showTitle() {
    const Document& document = session_.document;
    const std::string name = document.file().empty() ? document.scenario().title : document.file().filename().string();
    setWindowTitle((name.empty() ? "Untitled" : QString::fromStdString(name).simplified()) + "[*] – sodalab");
    setWindowModified(document.isModified());
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        banner_->hide();
        watch_->restore();
        watch_->setFocus();
    } else if (!transport_->handleKey(*event)) {
        event->ignore();
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (mayClose_ || !session_.document.isModified()) return;
    event->ignore();
    auto* question = new QMessageBox(QMessageBox::NoIcon, "sodalab", "Save your changes to this scenario?",
                                     QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, this);
    question->setAttribute(Qt::WA_DeleteOnClose);
    const auto leave = [this] {
        mayClose_ = true;
        QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
    };
    connect(question, &QDialog::finished, this, [this, leave](int answer) {
        if (answer == QMessageBox::Save) files_.save(leave);
        if (answer == QMessageBox::Discard) leave();
    });
    question->open();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    const QList<QUrl> urls = event->mimeData()->urls();
    if (urls.size() == 1 && urls.front().isLocalFile()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    files_.open(event->mimeData()->urls().value(0).toLocalFile());
}

}  // namespace sodalab
