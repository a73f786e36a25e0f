#include "ui/panels/watch/environment_bar.h"

#include <QLabel>
#include <QPainter>
#include <QToolButton>
#include "ui/figures/axes.h"
#include "ui/panels/widgets/look.h"
#include "ui/panels/widgets/slider.h"
#include "ui/render/plot_layout.h"
#include "ui/render/strokes.h"
#include "ui/render/theme.h"
#include "ui/render/typeset.h"
#include "ui/session/slider_stops.h"

namespace sodalab {

EnvironmentBar::EnvironmentBar(Session& session)
    : session_(session),
      prompt_(new QLabel),
      slider_(new Slider(Ink::Orange)),
      value_(makeLabel({})),
      trace_(new QWidget) {
    setObjectName("environmentBar");
    prompt_->setTextFormat(Qt::RichText);
    slider_->setObjectName("hand");
    slider_->setScale(1.6);
    value_->setFont(textFont(16, QFont::Medium));
    value_->setFixedWidth(56);
    QToolButton* finish =
        makeButton("finishRecording", "Finish", "End the run at this round, and keep the recording (Esc)", "primary");
    makeRow({prompt_, {slider_, 5}, value_, {trace_, 2}, finish},
            {.on = this, .margins = QMargins(14, 6, 12, 6), .spacing = 10});
    hide();

    connect(slider_, &QSlider::valueChanged, this,
            [this](int stop) { session_.guarded([&] { session_.environment.moveTo(stops_[stop]); }); });
    connect(finish, &QToolButton::clicked, this, [this] { session_.guarded([&] { session_.environment.finish(); }); });
    connect(&session.environment, &Environment::changed, this, &EnvironmentBar::followMode);
    connect(&session.document, &Document::changed, this, &EnvironmentBar::showValue);
    connect(&session.playhead, &Playhead::roundChanged, this, &EnvironmentBar::showValue);
}

void EnvironmentBar::nudge(int steps) {
    slider_->setValue(slider_->value() + steps * std::max(1, slider_->maximum() / 40));
}

void EnvironmentBar::followMode() {
    const Environment& environment = session_.environment;
    setVisible(environment.isActive());
    if (!environment.isActive()) return;
    prompt_->setText(QString("<b>You are the environment</b><br>Drag %1, or press ↑ and ↓")
                         .arg(QString::fromStdString(symbolHtml(environment.name()))));
    stops_ = sliderStops({environment.reach().low, environment.reach().high}, {});
    const QSignalBlocker quiet(slider_);
    slider_->setRange(0, static_cast<int>(stops_.size()) - 1);
    showValue();
}

void EnvironmentBar::showValue() {
    if (!session_.environment.isActive() || stops_.empty()) return;
    const double value = session_.environment.value();
    value_->setText(QString::fromStdString(labelText(value)));
    const QSignalBlocker quiet(slider_);

    if (!slider_->isSliderDown()) slider_->setValue(nearestStop(stops_, value));
    update();
}

void EnvironmentBar::paintEvent(QPaintEvent* event) {
    QFrame::paintEvent(event);
    const Environment& environment = session_.environment;
    if (!environment.isActive()) return;
    const std::vector<double>& column = *session_.document.scenario().data.values.at(environment.name());
    PlotLayout layout;
    layout.area = QRectF(trace_->geometry()).adjusted(3, 3, -3, -3);
    layout.xScale = Scale({"", "", Interval{0, 1.0 * session_.playhead.rounds()}});
    layout.yScale = Scale({"", "", environment.reach()});
    std::vector<Vec2> points;
    for (std::size_t row = 0; row < column.size() && std::cmp_less_equal(row, session_.playhead.moment().round); ++row)
        points.push_back({static_cast<double>(row), column[row]});

    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(currentTheme().paper);
    painter.drawRoundedRect(trace_->geometry(), 5, 5);
    strokeLines(painter, visibleLines(points, layout, 1), currentTheme().colourOf(Ink::Orange), 1.8);
}

}  // namespace sodalab
