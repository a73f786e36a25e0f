#include "ui/panels/window/warning_list.h"

#include <QMenu>
#include <QPlainTextEdit>
#include <QWidgetAction>
#include "ui/render/theme.h"

namespace sodalab {

WarningList::WarningList(Session& session) : session_(session) {
    setObjectName("warnings");
    setToolTip("Show all warnings");
    setAccessibleName("warnings");
    setFont(textFont(12));
    setFocusPolicy(Qt::TabFocus);
    connect(this, &QToolButton::clicked, this, &WarningList::open);
    connect(&session.runs, &RunController::runChanged, this, &WarningList::refresh);
    connect(&session.runs, &RunController::runLost, this, &WarningList::refresh);
    connect(&session.sweeps, &SweepController::changed, this, &WarningList::refresh);
    hide();
}

std::vector<std::string> WarningList::warnings() const {
    if (session_.document.scenario().layout.explores)
        return session_.sweeps.results() ? session_.sweeps.results()->warnings() : std::vector<std::string>();
    return session_.runs.run() ? textsOf(warningsOf(*session_.runs.run())) : std::vector<std::string>();
}

void WarningList::refresh() {
    const std::size_t count = warnings().size();
    setText(QString("⚠ %1").arg(count));
    setVisible(count > 0);
}

void WarningList::open() {
    QStringList lines;
    for (const std::string& warning : warnings()) lines << QString::fromStdString(warning) + ".";
    auto* list = new QPlainTextEdit(lines.join("\n\n"));
    list->setObjectName("warningList");
    list->setReadOnly(true);
    list->setFont(textFont(13));
    constexpr int listWidth = 560;
    const QRect needed =
        list->fontMetrics().boundingRect(0, 0, listWidth - 40, 0, Qt::TextWordWrap, list->toPlainText());
    list->setFixedSize(listWidth, std::min(needed.height() + 28, 2 * window()->height() / 3));

    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    auto* entry = new QWidgetAction(menu);
    entry->setDefaultWidget(list);
    menu->addAction(entry);
    menu->popup(mapToGlobal(QPoint(width() - menu->sizeHint().width(), height() + 4)));
}

}  // namespace sodalab
