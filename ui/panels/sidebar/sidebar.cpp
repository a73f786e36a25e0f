#include "ui/panels/sidebar/sidebar.h"

#include <QScrollBar>

#include <QLayout>
#include <QLayoutItem>
#include <QTimer>
#include "ui/panels/sidebar/about_section.h"
#include "ui/panels/sidebar/game_section.h"
#include "ui/panels/sidebar/learners_section.h"
#include "ui/panels/sidebar/methods_section.h"
#include "ui/panels/sidebar/run_section.h"
#include "ui/panels/sidebar/training_section.h"
#include "ui/panels/widgets/look.h"

namespace sodalab {
namespace {

void collectFocusable(const QLayout& layout, QList<QWidget*>& order) {
    for (int i = 0; i < layout.count(); ++i) {
        QLayoutItem* item = layout.itemAt(i);
        QWidget* widget = item->widget();
        if (widget != nullptr && (widget->focusPolicy() & Qt::TabFocus) != 0) order << widget;
        if (const QLayout* inner = widget != nullptr ? widget->layout() : item->layout())
            collectFocusable(*inner, order);
    }
}

}  // namespace

Sidebar::Sidebar(Session& session) {
    setObjectName("sidebar");
    setFixedWidth(316);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);  // sliders keep their length as rows come and go
    auto* content = new QWidget;
    content->setObjectName("sidebarContent");
    content->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* game = new GameSection(session);
    auto* training = new TrainingSection(session);
    auto* methods = new MethodsSection(session);

    // Once it has been laid out. The new learner's sliders are just above it.
    connect(methods, &MethodsSection::added, this, [this](QWidget* field) {
        QTimer::singleShot(30, field, [this, field] {
            field->setFocus();
            ensureWidgetVisible(field, 0, 150);
        });
    });
    makeColumn(
        {new AboutSection(session), game, training, new RunSection(session), new LearnersSection(session), methods},
        {.on = content, .margins = QMargins(12, 8, 3, 12), .spacing = 9})
        ->addStretch(1);
    const auto showSubject = [game, training, &session] {
        game->setHidden(!session.document.traits().hasLandscape);
        training->setHidden(!session.document.traits().hasSamples);
    };
    connect(&session.document, &Document::changed, this, showSubject);
    showSubject();
    setWidget(content);
    const auto showHandle = [this](int /*least*/, int most) { setStyleFlag(verticalScrollBar(), "idle", most == 0); };
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this, showHandle);
    showHandle(0, 0);
    connect(&session.document, &Document::changed, this, [this](Change how) {
        if (how != Change::Dragged) orderTabs();
    });
    orderTabs();
}

/// Rows that are added later would otherwise come last.
void Sidebar::orderTabs() {
    QList<QWidget*> order;
    collectFocusable(*widget()->layout(), order);
    for (qsizetype i = 1; i < order.size(); ++i) setTabOrder(order[i - 1], order[i]);
}

}  // namespace sodalab
