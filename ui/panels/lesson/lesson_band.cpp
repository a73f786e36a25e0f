#include "ui/panels/lesson/lesson_band.h"

#include <fmt/core.h>
#include <QLabel>
#include <QToolButton>

#include "core/support/text.h"
#include "ui/figures/passages.h"
#include "ui/panels/lesson/goal_line.h"
#include "ui/panels/lesson/step_sliders.h"
#include "ui/panels/widgets/formula_display.h"
#include "ui/panels/widgets/look.h"
#include "ui/panels/widgets/prose_view.h"
#include "ui/panels/widgets/title_label.h"
#include "ui/render/theme.h"
#include "ui/session/gallery.h"
#include "ui/session/lesson_edits.h"

namespace sodalab {

LessonBand::LessonBand(Session& session, Role role)
    : session_(session),
      role_(role),
      title_(new TitleLabel),
      place_(makeLabel({}, "faint")),
      previous_(makeIconButton("previousStep", "previous", "The step before (Page Up)")),
      next_(makeIconButton("nextStep", "next", "The next step (Page Down)")),
      leave_(makeIconButton("leave", "close", "Stop presenting (Esc)")),
      text_(new ProseView(14)),
      goal_(new GoalLine(session)),
      nextLesson_(makeButton("nextLesson", {}, "Go on with the course", "link")),
      sliders_(new StepSliders(session)),
      formula_(new FormulaDisplay(FormulaDisplay::Parts::Shown)),
      footnote_(makeNote("footnote", "faint")) {
    setObjectName("lessonBand");
    title_->setObjectName("stepTitle");
    place_->setObjectName("stepPlace");
    text_->setObjectName("stepText");
    formula_->setObjectName("stepFormula");
    for (QWidget* part : std::initializer_list<QWidget*>{title_, place_, previous_, next_, leave_, text_, goal_,
                                                         nextLesson_, sliders_, formula_, footnote_})
        part->setParent(this);
    connect(previous_, &QToolButton::clicked, this, [this] { turn(-1); });
    connect(next_, &QToolButton::clicked, this, [this] { turn(1); });
    connect(leave_, &QToolButton::clicked, this, &LessonBand::leaveAsked);
    connect(nextLesson_, &QToolButton::clicked, this,
            [this] { emit lessonAsked(nextInCourse(session_.document.lesson())); });
    connect(&session.document, &Document::lessonChanged, this, &LessonBand::refresh);
    QMetaObject::invokeMethod(this, &LessonBand::refresh, Qt::QueuedConnection);  // once it has a parent to be shown in
    hide();
}

void LessonBand::setRole(Role role) {
    if (std::exchange(role_, role) == role) return;
    setStyleFlag(this, "card", role == Role::AmongViews);
    content_.clear();
    refresh();
}

void LessonBand::turn(int way) {
    Document& document = session_.document;
    const std::ptrdiff_t next = static_cast<std::ptrdiff_t>(document.step().value_or(0)) + (document.step() ? way : 0);
    if (next >= 0 && next < std::ssize(document.lesson().steps)) session_.guarded([&] { document.goToStep(next); });
}

void LessonBand::refresh() {
    constexpr std::size_t mostByDefault = 3;
    const Document& document = session_.document;
    const Scenario& lesson = document.lesson();
    const LessonStep* step = document.stepSpec();
    setVisible(role_ != Role::Hidden && (step != nullptr || isInRoom()));
    if (isHidden()) return content_.clear();

    const bool hasFormula = isInRoom() && document.traits().hasLandscape && document.doubt() == nullptr;
    formula_->setVisible(hasFormula);
    if (hasFormula) formula_->display(document.gameText());
    const std::size_t number = document.step().value_or(0) + 1;
    const std::string& title = step != nullptr ? step->title : lesson.title;
    const std::string& text = step != nullptr ? step->text : lesson.notes;
    std::vector<std::string> keys = step != nullptr ? step->sliders : sliderKeys(document);
    if (step == nullptr && keys.size() > mostByDefault) keys.resize(mostByDefault);
    const std::string content =
        fmt::format("{} {} {} {} {} {} {} {}", title, text, number, lesson.steps.size(), listOf(keys),
                    step != nullptr ? step->goal : "", document.scenario().learners.size(),
                    hasFormula ? document.scenario().game.f + (document.standsStill() ? "=" : "") : "");
    // A slider under the hand must stay, even if the game has come to a stand.
    if (content == content_ || sliders_->isDragged()) return;
    content_ = content;

    title_->display(title, titlePixels_);
    place_->setText(step == nullptr ? "" : QString("%1 / %2").arg(number).arg(lesson.steps.size()));
    text_->display(text);
    sliders_->setKeys(keys);
    // The top bar, which carries the data's credit, is hidden in Present.
    footnote_->setText(QString::fromStdString(
        std::string(hasFormula ? "x minimises, y maximises. " : "") + "F1 explains each symbol." +
        (document.scenario().data.credit.empty() ? "" : " " + abridged(document.scenario().data.credit, 200))));
    footnote_->setVisible(isInRoom());
    const std::string following = step != nullptr && number == lesson.steps.size() ? nextInCourse(lesson) : "";
    if (!following.empty()) nextLesson_->setText("Next: " + menuText(plainTitle(galleryTitle(following))) + " →");
    nextLesson_->setHidden(following.empty());
    for (QToolButton* button : {previous_, next_}) button->setVisible(step != nullptr);
    previous_->setEnabled(number > 1);
    next_->setEnabled(number < lesson.steps.size());
    leave_->setVisible(isInRoom());
    fittedTo_ = {};
    emit contentChanged();
}

void LessonBand::fitInto(QSize room, QSize window) {
    if (isHidden() || std::exchange(fittedTo_, {room, window}) == std::pair(room, window)) return;
    resize(room.width(), height());
    const double roominess = std::min(window.width() / 1280.0, window.height() / 720.0);
    const double largest = isInRoom() ? 1.38 * roominess : std::pow(std::max(roominess, 1.0), 0.6);
    titlePixels_ = qRound(17.5 * largest);  // it stays large while a long text shrinks
    double scale = largest;
    int needed = layOut(scale, 0);
    while (needed > room.height() && scale > (isInRoom() ? 0.7 : 0.9) * largest)
        needed = layOut(scale -= 0.05 * largest, 0);
    setFixedHeight(needed > room.height() ? layOut(scale, needed - room.height()) : needed);
}

int LessonBand::layOutHeading(double scale) {
    const auto scaled = [scale](double length) { return qRound(length * scale); };
    const int top = scaled(7);
    const int line = scaled(25);
    int right = width() - scaled(8);
    for (QToolButton* button : {leave_, next_, previous_}) {
        button->setIconSize({scaled(16), scaled(16)});
        button->setFixedSize(scaled(22), line);
        if (!button->isHidden()) button->move(right -= button->width(), top);
    }
    place_->setFont(textFont(scaled(11)));
    const int placeWidth = place_->sizeHint().width() + scaled(4);
    place_->setGeometry(right - placeWidth, top, placeWidth, line);
    title_->display(title_->text().toStdString(), titlePixels_);
    const int room = place_->x() - scaled(18);
    title_->setGeometry(scaled(12), top, room, std::clamp(title_->heightForWidth(room), line, 4 * line));
    return title_->geometry().bottom() + scaled(4);
}

int LessonBand::layOut(double scale, int excess) {
    const auto scaled = [scale](double length) { return qRound(length * scale); };
    const int margin = scaled(12);
    const int top = layOutHeading(scale);
    const bool hasSide = width() > scaled(600) && (isInRoom() || !sliders_->isEmpty());
    const int sideWidth = hasSide ? std::min(scaled(290), width() * 2 / 5) : width() - 2 * margin;
    const int textWidth = std::min(scaled(860), width() - 2 * margin - (hasSide ? sideWidth + scaled(18) : 0));
    int left = margin;
    int below = top;
    const auto put = [&](QWidget* part, int partWidth, int partHeight) {
        if (part->isHidden()) return;
        part->setGeometry(left, below, partWidth, partHeight);
        below += partHeight + (partHeight > 0 ? scaled(5) : 0);
    };
    text_->setPixels(scaled(14));
    // A scroll bar narrows the text, so one that came by chance would make itself needed.
    text_->setVerticalScrollBarPolicy(excess > 0 ? Qt::ScrollBarAsNeeded : Qt::ScrollBarAlwaysOff);
    put(text_, textWidth, text_->document()->isEmpty() ? 0 : std::max(scaled(18), text_->heightAt(textWidth) - excess));
    put(goal_, textWidth, goal_->fitTo(textWidth, scale));
    nextLesson_->setFont(textFont(scaled(13)));
    put(nextLesson_, std::min(textWidth, nextLesson_->sizeHint().width()), scaled(21));
    const int underText = below;
    if (hasSide) std::tie(left, below) = std::pair(width() - margin - sideWidth, top);
    sliders_->setScale(isInRoom() ? 0.92 * scale : scale);
    put(sliders_, sideWidth, sliders_->heightNeeded());
    put(formula_, sideWidth, formula_->fitTo(sideWidth, scale));
    footnote_->setFont(textFont(scaled(10.5)));
    put(footnote_, sideWidth, footnote_->heightForWidth(sideWidth));
    return std::max(underText, below) + scaled(3);
}

}  // namespace sodalab
