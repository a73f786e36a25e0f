#include "ui/panels/watch/timeline.h"
#include "core/data/dates.h"

#include <QMouseEvent>

#include "ui/figures/axes.h"
#include "ui/figures/learner_style.h"
#include "ui/panels/widgets/look.h"
#include "ui/render/rich_text.h"

namespace sodalab {

Timeline::Timeline(Session& session) : session_(session) {
    setObjectName("timeline");
    setMinimumSize(160, 58);
    setCursor(Qt::PointingHandCursor);
    setToolTip(tipText(
        "The leading learner's iterations in each round, on a square-root scale. Amber marks a capped round, red "
        "a divergence, and the shade is the window. Click or drag to go to a round."));
    connect(&session.runs, &RunController::runChanged, this, [this] {
        stillTheme_ = nullptr;
        update();
    });
    connect(&session.runs, &RunController::runLost, this, qOverload<>(&QWidget::update));
    connect(&session.playhead, &Playhead::roundChanged, this, qOverload<>(&QWidget::update));
    connect(&session.playhead, &Playhead::moved, this, [this] {
        if (showsIterations()) update();
    });
}

void Timeline::setScale(double scale) {
    scale_ = scale;
    setMinimumHeight(qRound(58 * scale));
    stillTheme_ = nullptr;
    update();
}

double Timeline::positionOf(double round) const {
    return barArea().left() + barArea().width() * round / session_.playhead.rounds();
}

double Timeline::roundsAt(double x) const {
    return std::clamp((x - barArea().left()) / barArea().width(), 0.0, 1.0 - 1e-12) * session_.playhead.rounds();
}

void Timeline::drawBars(QPainter& painter, const Run& run, const Theme& theme) {
    const QRectF area = barArea();
    const std::int64_t rounds = run.setup->rounds;
    const std::int64_t bars = std::min<std::int64_t>(rounds, qRound(area.width()));
    const std::size_t first = leadLearner(run);
    std::vector<int> iterations(static_cast<std::size_t>(bars));
    std::vector<Status> statuses(iterations.size(), Status::Converged);
    for (std::size_t learner = 0; learner < run.traces.size(); ++learner) {
        const Path& path = *run.traces[learner].path;
        if (run.setup->scenario.learners[learner].hidden || (learner != first && path.worst() == Status::Converged))
            continue;
        for (int row = 0; row < path.rounds(); ++row) {
            const std::int64_t bar = row * bars / rounds;
            statuses[bar] = std::min(statuses[bar], path.ends[row].status);
            if (learner == first) iterations[bar] = std::max(iterations[bar], path.ends[row].iterations);
        }
    }
    const double most = std::max(1, std::ranges::max(iterations));
    const bool even = showsIterations() || std::ranges::min(iterations) == most;  // then the bars are only a track
    const double tallest = even ? 10 : area.height() - 4;
    caption_ = even ? (rounds == 1 ? "the iterations of its one round" : "the rounds")
                    : "bars: iterations of " + learnerLegend(*run.setup, first) + " in each round";
    if (rounds > 1 && run.setup->plans[first].options.window > 1) caption_ += " · shade: the window";
    if (std::ranges::count(statuses, Status::Capped) > 0) caption_ += " · amber: capped";
    if (std::ranges::count(statuses, Status::Diverged) > 0) caption_ += " · red: diverged";
    const double pitch = area.width() / static_cast<double>(bars);
    const double width = pitch > 3.5 ? pitch - std::clamp(0.2 * pitch, 1.0, 3.0) : pitch + 0.5;
    const QColor colour = theme.colourOf(learnerStyles(run.setup->scenario)[first]);
    painter.setRenderHint(QPainter::Antialiasing, pitch > 3.5);  // bars that touch have no edges to smooth
    for (int bar = 0; bar < bars; ++bar) {
        const double left = area.left() + (bar + 0.5) * pitch - width / 2;
        const double height = tallest * std::sqrt(iterations[bar] / most);
        painter.fillRect(QRectF(left, area.bottom() - height, width, height), colour);
        if (statuses[bar] == Status::Capped)
            painter.fillRect(QRectF(left, area.top() - 2, std::max(width, 2.0), 4), theme.colourOf(Ink::Orange));
        if (statuses[bar] == Status::Diverged)
            painter.fillRect(QRectF(left, area.top() - 2, std::max(width, 3.0), area.height() + 2), theme.error);
    }
}

void Timeline::drawAxis(QPainter& painter, const Theme& theme) const {
    const QRectF area = barArea();
    Axis axis{"t", "", Interval{0.5, session_.playhead.rounds() + 0.5}};
    const bool oneRound = session_.playhead.rounds() == 1;
    if (oneRound) axis.limits = {0, std::max(1.0, 1.0 * session_.playhead.iterationsIn(1))};
    axis.whole = true;
    if (const auto& run = session_.runs.run(); run && !oneRound) axis.dates = run->setup->dates;
    const double labelRoom = axis.dates ? (axis.dates->grain > Grain::Day ? 160 : 100) : 70;
    painter.setPen(theme.line);
    painter.drawLine(QLineF(area.bottomLeft(), area.bottomRight()).translated(0, 0.5));
    for (const Tick& tick : ticksOf(axis, static_cast<int>(area.width() / (labelRoom * scale_)))) {
        const double x = area.left() + area.width() * Scale(axis).share(tick.value);
        painter.drawLine(QPointF(x, area.bottom()), QPointF(x, area.bottom() + 3));
        const RichText label(tick.label, qRound(10 * scale_));
        const double start = std::max(0.0, std::min(x - label.width() / 2, width() - label.width()));
        label.draw(painter, {start, area.bottom() + 10 * scale_}, theme.muted, 0);
    }
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    const auto& run = session_.runs.run();
    if (!run) return;
    const Theme& theme = currentTheme();
    if (stillTheme_ != &theme) {
        stillTheme_ = &theme;
        still_ = QPixmap(size() * devicePixelRatio());
        still_.setDevicePixelRatio(devicePixelRatio());
        still_.fill(Qt::transparent);
        QPainter painter(&still_);
        drawBars(painter, *run, theme);
        painter.setRenderHint(QPainter::Antialiasing);
        drawAxis(painter, theme);
    }
    const QRectF area = barArea();
    const int round = session_.playhead.moment().round;
    const int window = run->setup->plans[leadLearner(*run)].options.window;
    const auto stretch = [&](double from, double to) {
        return QRectF(QPointF(from, area.top() + 2), QPointF(to, area.bottom()));
    };
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const double halfSteps = 2.0 * session_.playhead.iterationsIn(round);
    const double share = showsIterations() && halfSteps > 0 ? session_.playhead.moment().halfStep / halfSteps : 0.5;
    const double x = positionOf(round - 1 + share);
    if (session_.playhead.rounds() > 1 && window > 1)
        painter.fillRect(stretch(positionOf(std::max(0, round - window)), positionOf(round)),
                         translucent(theme.colourOf(Ink::Orange), 0.28));
    painter.drawPixmap(0, 0, still_);
    painter.fillRect(stretch(showsIterations() ? x : positionOf(round), area.right() + 1),
                     translucent(theme.panel, 0.62));
    painter.setPen(QPen(theme.text, 1.5));
    painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()));
    painter.setBrush(theme.text);
    painter.drawEllipse(QPointF(x, area.top() - 1), 2.8, 2.8);
    RichText(caption_, qRound(10 * scale_)).draw(painter, {area.left(), 7 * scale_}, theme.muted);
}

void Timeline::mousePressEvent(QMouseEvent* event) {
    wasPlaying_ = session_.playhead.isPlaying();
    session_.playhead.setPlaying(false);
    mouseMoveEvent(event);
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    const double rounds = roundsAt(event->position().x());
    const int round = 1 + static_cast<int>(rounds);
    const double within = std::round((rounds - std::floor(rounds)) * 2 * session_.playhead.iterationsIn(round));
    session_.playhead.seek({round, showsIterations() ? within : (wasPlaying_ ? 0 : infinity)});
}

void Timeline::mouseReleaseEvent(QMouseEvent* /*event*/) {
    if (std::exchange(wasPlaying_, false)) session_.playhead.setPlaying(true);
}

}  // namespace sodalab
