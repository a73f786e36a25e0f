#include "ui/panels/widgets/setting_row.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>

#include <QFontMetrics>
#include "core/scenario/edit.h"
#include "core/support/numbers.h"
#include "ui/panels/widgets/look.h"
#include "ui/panels/widgets/slider.h"
#include "ui/render/rich_text.h"
#include "ui/render/typeset.h"
#include "ui/session/slider_stops.h"

namespace sodalab {
namespace {

constexpr int labelWidth = 78;
constexpr int fieldWidth = 66;

/// As many digits as fit the field.
QString numberText(double value, const QLineEdit& field) {
    if (std::isinf(value)) return "∞";
    const QFontMetrics metrics = field.fontMetrics();
    QString text = QString::fromStdString(exactText(value));
    for (int digits = 7; digits > 0 && metrics.horizontalAdvance(text) > field.maximumWidth() - 13; --digits) {
        text = QString::fromStdString(roundedText(value, digits));
    }
    return text;
}

}  // namespace

SettingRow::SettingRow(Document& document, const SettingInfo& info, Apply apply)
    : document_(document),
      info_(info),
      apply_(std::move(apply)),
      label_(new QLabel(QString::fromStdString(info.label))),
      field_(new QLineEdit),
      problem_(makeNote({}, "error")) {
    if (!apply_)
        apply_ = [key = info.key](Scenario& scenario, const Value& value) { applySetting(scenario, key, value); };
    setObjectName(QString::fromStdString(info.key));
    setToolTip("<p>" + QString::fromStdString(info.help) + "</p>");
    label_->setTextFormat(Qt::RichText);
    label_->setFixedWidth(labelWidth);
    field_->setFont(textFont(12));
    field_->setFixedHeight(23);
    field_->setAccessibleName(objectName());
    shareUndo(field_);
    problem_->hide();

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(2);
    grid->addWidget(label_, 0, 0);
    grid->addWidget(problem_, 1, 0, 1, 3);
    grid->setColumnStretch(1, 1);
    if (info.slider.high > info.slider.low) {
        slider_ = new Slider(Ink::Text);
        slider_->setAccessibleName(objectName());
        field_->setFixedWidth(fieldWidth);
        field_->setAlignment(Qt::AlignRight);
        grid->addWidget(slider_, 0, 1);
        grid->addWidget(field_, 0, 2);
        stops_ = sliderStops(info.slider, info.allowed);
        connect(slider_, &QSlider::valueChanged, this,
                [this](int stop) { commit(Value::ofNumber(stops_[stop]), Change::Dragged); });
        for (const auto signal : {&QSlider::sliderPressed, &QSlider::sliderReleased})
            connect(slider_, signal, &document_, &Document::endGesture);
    } else {
        grid->addWidget(field_, 0, 1, 1, 2);
    }
    connect(field_, &QLineEdit::editingFinished, this, [this] {
        if (field_->isModified()) commit(typedValue(field_->text().toStdString()), Change::Edited);
    });
}

void SettingRow::commit(const Value& value, Change how) {
    try {
        document_.edit([&](Scenario& scenario) { apply_(scenario, value); }, how == Change::Dragged ? objectName() : "",
                       how);
        field_->setModified(false);
        showProblem({});
        refresh();
    } catch (const InputError& error) {
        showProblem(QString::fromStdString(error.problem()));
    }
}

void SettingRow::showProblem(const QString& problem) {
    problem_->setText(problem);
    problem_->setVisible(!problem.isEmpty());
    setStyleFlag(field_, "wrong", !problem.isEmpty());
}

void SettingRow::display(const Value& value, bool derived) {
    setStyleFlag(field_, "derived", derived);
    if (value == value_) return;
    value_ = value;
    showProblem({});
    refresh();
}

void SettingRow::refresh() {
    // A formula takes the slider's room.
    if (const bool isFormula = slider_ != nullptr && value_.kind == Value::Kind::Text;
        slider_ != nullptr && isFormula != slider_->isHidden()) {
        auto* grid = static_cast<QGridLayout*>(layout());
        slider_->setHidden(isFormula);
        grid->removeWidget(field_);
        grid->addWidget(field_, 0, isFormula ? 1 : 2, 1, isFormula ? 2 : 1);
        field_->setMaximumWidth(isFormula ? QWIDGETSIZE_MAX : field_->minimumWidth());
    }
    if (slider_ != nullptr && slider_->isHidden()) return field_->setText(QString::fromStdString(value_.text));
    field_->setText(slider_ != nullptr ? numberText(value_.number, *field_)
                                       : QString::fromStdString(tomlText(value_)).replace("\n ", "").remove('\n'));
    if (!field_->hasFocus()) field_->setCursorPosition(0);
    if (slider_ == nullptr) return;
    const double number = std::isinf(value_.number) ? info_.slider.high : value_.number;
    if (!slider_->isSliderDown()) {  // the range stretches to a typed value, but never under the hand
        SliderRange range = info_.slider;
        if (number > 0 || !range.logarithmic)
            range = {std::min(range.low, number), std::max(range.high, number), range.logarithmic};
        stops_ = sliderStops(range, info_.allowed);
    }

    const QSignalBlocker quiet(slider_);
    slider_->setRange(0, static_cast<int>(stops_.size()) - 1);
    slider_->setValue(nearestStop(stops_, number));
}

void SettingRow::setRange(SliderRange range) {
    if (range.low == info_.slider.low && range.high == info_.slider.high) return;
    info_.slider = range;
    refresh();
}

void SettingRow::setInk(Ink ink) {
    if (slider_ != nullptr) slider_->setInk(ink);
}

int SettingRow::setScale(double scale) {
    label_->setFont(textFont(qRound(13 * scale)));
    field_->setFont(textFont(qRound(12 * scale)));
    field_->setFixedHeight(qRound(23 * scale));
    if (slider_ != nullptr) {
        slider_->setScale(scale);
        field_->setFixedWidth(qRound(0.85 * fieldWidth * scale));
    }
    refresh();
    return qCeil(RichText(info_.label, qRound(13 * scale)).width()) + 6;
}

void SettingRow::setLabelWidth(int width) {
    label_->setFixedWidth(width);
}

void SettingRow::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        showProblem({});
        refresh();
    }
    event->ignore();
}

SettingInfo parameterInfo(const std::string& key, const Parameter& parameter) {
    return {key,
            {},
            symbolHtml(parameter.name),
            "The formula's parameter " + parameter.name + ".",
            sliderRangeOf(parameter)};
}

}  // namespace sodalab
