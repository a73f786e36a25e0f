#include "ui/panels/gallery/gallery_page.h"

#include <fmt/core.h>
#include <QFrame>
#include <QGridLayout>
#include <QHash>
#include <QKeyEvent>
#include <QLabel>
#include <QScrollArea>
#include <QToolButton>
#include "core/problem/kinds.h"
#include "ui/figures/passages.h"
#include "ui/panels/gallery/gallery_card.h"
#include "ui/panels/widgets/formula_display.h"
#include "ui/panels/widgets/look.h"
#include "ui/panels/widgets/prose_view.h"
#include "ui/session/gallery.h"

namespace sodalab {
namespace {

constexpr int notesWidth = 330;
constexpr int margin = 18;
constexpr int gap = 10;

}  // namespace

GalleryPage::GalleryPage() {
    setObjectName("galleryPage");
    setAttribute(Qt::WA_StyledBackground);
    hide();
}

void GalleryPage::build() {
    auto* content = new QWidget;
    content->setObjectName("shelves");
    auto* column = makeColumn({}, {.on = content, .margins = QMargins(margin, 12, margin, margin), .spacing = 6});
    for (const Shelf& shelf : galleryShelves()) {
        ShelfCards& shown = shelves_.emplace_back(ShelfCards{new QGridLayout, {}});
        shown.grid->setSpacing(gap);
        shown.grid->setAlignment(Qt::AlignLeft);
        column->addWidget(makeLabel(QString::fromStdString(shelf.heading).toUpper(), "heading"));
        column->addLayout(shown.grid);
        column->addSpacing(10);
        for (const std::string& name : shelf.names) {
            GalleryCard* card = shown.cards.emplace_back(new GalleryCard(name, galleryScenario(name)));
            card->setParent(content);
            connect(card, &GalleryCard::visited, this, [this, name] { describe(name); });
            connect(card, &GalleryCard::clicked, this, [this, card, name] {
                current_ = card;
                emit chosen(name);
            });
        }
    }
    column->addStretch();
    current_ = shelves_.front().cards.front();
    scroll_ = new QScrollArea;
    scroll_->setWidget(content);
    scroll_->setWidgetResizable(true);
    scroll_->setFrameShape(QFrame::NoFrame);
    scroll_->setFocusPolicy(Qt::NoFocus);
    scroll_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroll_->installEventFilter(this);
    makeRow({{scroll_, 1}, makeNotes()}, {.on = this, .margins = QMargins(), .spacing = 0});
    arrange();

    connect(&previews_, &Previews::built, this, [this](const std::string& name, const Figure& figure) {
        findChild<GalleryCard*>(QString::fromStdString(name))->setPreview(figure);
    });
    previews_.start();
}

QWidget* GalleryPage::makeNotes() {
    auto* pane = new QFrame;
    pane->setObjectName("galleryNotes");
    pane->setFixedWidth(notesWidth);
    title_ = makeNote("entryTitle");
    title_->setFont(textFont(17, QFont::DemiBold));
    formula_ = new FormulaDisplay(FormulaDisplay::Parts::Shown);
    notes_ = new ProseView(13);
    command_ = makeLabel({}, "muted");
    QToolButton* close = makeIconButton("closeGallery", "close", "Back to the run (Esc)");
    connect(close, &QToolButton::clicked, this, &GalleryPage::closeAsked);

    makeColumn({makeRow({{title_, 1}, {close, 0, Qt::AlignTop}}), formula_, {notes_, 1}, command_},
               {.on = pane, .margins = QMargins(16, 14, 12, 12), .spacing = 10});
    return pane;
}

void GalleryPage::describe(const std::string& name) {
    const Scenario scenario = galleryScenario(name);
    std::string notes = scenario.notes + "\n";
    for (const LessonStep& step : scenario.steps) notes += "\n1. " + step.title;
    title_->setText(QString::fromStdString(plainTitle(scenario.title)));
    formula_->setHidden(scenario.game.f.empty());
    if (!scenario.game.f.empty()) formula_->display(gameTextOf(bindScenario(scenario).formula, scenario));
    notes_->display(notes);
    command_->setText(QString::fromStdString("In a terminal: sodalab " + name));
}

void GalleryPage::arrange() {
    const int room = width() - notesWidth - 2 * margin - 10;
    const int columns = std::max(1, (room + gap) / ((width() > 1600 ? 176 : 168) + gap));
    const int side = (room + gap) / columns - gap;
    for (const ShelfCards& shelf : shelves_) {
        for (int i = 0; GalleryCard * card : shelf.cards) {
            card->setFixedSize(side, side * 9 / 16 + 42);
            shelf.grid->removeWidget(card);
            shelf.grid->addWidget(card, i / columns, i % columns);
            ++i;
        }
    }
}

void GalleryPage::showEvent(QShowEvent* /*event*/) {
    if (scroll_ == nullptr) build();
    describe(current_->objectName().toStdString());
    current_->setFocus();
}

/// The scroll area would take the arrows for itself.
bool GalleryPage::eventFilter(QObject* /*watched*/, QEvent* event) {
    static const QHash<int, QPoint> arrows = {
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    const auto* from = qobject_cast<GalleryCard*>(focusWidget());
    if (event->type() != QEvent::KeyPress || from == nullptr) return false;
    const QPoint way = arrows.value(static_cast<QKeyEvent*>(event)->key());
    if (way.isNull()) return false;

    const QList<GalleryCard*> cards = findChildren<GalleryCard*>();
    GalleryCard* next = cards.value(cards.indexOf(from) + way.x());
    int nearest = std::numeric_limits<int>::max();
    for (GalleryCard* card : cards) {
        const QPoint offset = card->pos() - from->pos();
        const int distance = 100 * std::abs(offset.y()) + std::abs(offset.x());
        if (offset.y() * way.y() <= 0 || distance >= nearest) continue;
        nearest = distance;
        next = card;
    }
    if (next != nullptr) {
        next->setFocus();
        scroll_->ensureWidgetVisible(next, 0, 40);
    }
    return true;
}

}  // namespace sodalab
