#include "ui/panels/lesson/lesson_band.h"

#include <fmt/core.h>
#include <QResizeEvent>
#include <QToolButton>
#include "ui/panels/lesson/step_sliders.h"
#include "ui/panels/widgets/elided_label.h"
#include "ui/panels/widgets/look.h"
#include "ui/panels/widgets/prose_view.h"
#include "ui/render/theme.h"
#include "ui/session/lesson_edits.h"

namespace sodalab {

LessonBand::LessonBand(Session& session)
    : session_(session),
      title_(new ElidedLabel),
      place_(new ElidedLabel("faint")),
      previous_(makeIconButton("previousStep", "previous", "The step before (Page Up)")),
      next_(makeIconButton("nextStep", "next", "The next step (Page Down)")),
      leave_(makeIconButton("leave", "close", "Stop presenting (Esc)")),
      text_(new ProseView(14)),
      sliders_(new StepSliders(session)) {
    setObjectName("lessonBand");
    title_->setObjectName("stepTitle");
    place_->setObjectName("stepPlace");
    place_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    text_->setObjectName("stepText");
    for (QWidget* part : std::initializer_list<QWidget*>{title_, place_, previous_, next_, leave_, text_, sliders_})
        part->setParent(this);
    connect(previous_, &QToolButton::clicked, this, [this] { turn(-1); });
    connect(next_, &QToolButton::clicked, this, [this] { turn(1); });
    connect(leave_, &QToolButton::clicked, this, &LessonBand::leaveAsked);
    connect(&session.document, &Document::lessonChanged, this, &LessonBand::refresh);
    QMetaObject::invokeMethod(this, &LessonBand::refresh, Qt::QueuedConnection);  // once it has a parent to be shown in
    hide();
}

void LessonBand::setPresenting(bool presenting) {
    presenting_ = presenting;
    refresh();
}

void LessonBand::fitTo(QSize window) {
    window_ = window;
    arrange();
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
    setVisible(step != nullptr || presenting_);
    if (isHidden()) return;

    const std::size_t number = document.step().value_or(0) + 1;
    title_->setText(QString::fromStdString(step != nullptr ? step->title : lesson.title));
    // The top bar, which carries the data's credit, is hidden in Present.
    const std::string credit = presenting_ ? document.scenario().data.credit : "";
    const std::string place = step == nullptr ? "" : fmt::format("{} / {}", number, lesson.steps.size());
    place_->setText(QString::fromStdString(credit + (credit.empty() || place.empty() ? "" : " · ") + place));
    text_->display(step != nullptr ? step->text : lesson.notes);
    std::vector<std::string> keys = step != nullptr ? step->sliders : sliderKeys(document);
    if (step == nullptr && keys.size() > mostByDefault) keys.resize(mostByDefault);
    sliders_->setKeys(keys);
    for (QToolButton* button : {previous_, next_}) button->setVisible(step != nullptr);
    previous_->setEnabled(number > 1);
    next_->setEnabled(number < lesson.steps.size());
    leave_->setVisible(presenting_);
    const QString state =
        QString("%1 %2 %3 %4")
            .arg(title_->text() + place_->text(), text_->toPlainText(), QString::fromStdString(listOf(keys)))
            .arg(presenting_);
    if (std::exchange(arrangedFor_, state) != state) arrange();
}

void LessonBand::arrange() {
    const double room = std::min(window_.width() / 1280.0, window_.height() / 720.0);
    const double scale = presenting_ ? 1.38 * room : std::pow(std::max(room, 1.0), 0.6);
    const auto scaled = [scale](double length) { return qRound(length * scale); };
    const int margin = scaled(14);
    const int top = scaled(8);
    const int line = scaled(26);

    int right = width() - margin + scaled(4);
    for (QToolButton* button : {leave_, next_, previous_}) {
        button->setIconSize({scaled(17), scaled(17)});
        button->setFixedSize(line, line);
        if (!button->isHidden()) button->move(right -= line, top);
    }
    place_->setFont(textFont(scaled(11)));
    const int placeWidth =
        std::min(width() * 2 / 5, place_->fontMetrics().horizontalAdvance(place_->text()) + scaled(14));
    place_->setGeometry(right - scaled(6) - placeWidth, top, placeWidth, line);
    title_->setFont(textFont(scaled(18), QFont::DemiBold));
    title_->setGeometry(margin, top, place_->x() - margin, line);

    sliders_->setScale(presenting_ ? 0.9 * scale : scale);
    const int sliderWidth = sliders_->isEmpty() ? 0 : std::min(scaled(280), width() * 2 / 5);
    const int textWidth =
        std::min(scaled(860), width() - 2 * margin - (sliderWidth > 0 ? sliderWidth + scaled(20) : 0));
    // A long text gets smaller type before it takes room from the views, and scrolls only after that.
    const int tallest = window_.height() * 24 / 100;
    int pixels = scaled(14);
    for (text_->setPixels(pixels); pixels > scaled(12) && text_->heightAt(textWidth) > tallest;)
        text_->setPixels(--pixels);
    const int textHeight = text_->document()->isEmpty() ? 0 : std::min(tallest, text_->heightAt(textWidth));
    const int below = top + line + scaled(3);
    const int body = std::max(textHeight, sliders_->heightNeeded());
    text_->setGeometry(margin, below, textWidth, textHeight);
    sliders_->setGeometry(width() - margin - sliderWidth, below + scaled(2), sliderWidth, body + scaled(4));
    setFixedHeight(below + body + scaled(9));
}

void LessonBand::resizeEvent(QResizeEvent* event) {
    if (event->size().width() != event->oldSize().width()) arrange();
}

}  // namespace sodalab
