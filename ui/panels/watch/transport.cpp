#include "ui/panels/watch/transport.h"

#include <QActionGroup>
#include <QKeyEvent>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

#include "core/data/dates.h"
#include "ui/panels/watch/timeline.h"
#include "ui/panels/widgets/elided_label.h"
#include "ui/panels/widgets/look.h"

namespace sodalab {
namespace {

/// A button that names the chosen option, and lists the others in its menu.
QToolButton* makeChoice(const QString& name, const QString& pattern, const QString& tip, const QStringList& options,
                        int initial, const std::function<void(int)>& choose) {
    QToolButton* button = makeButton(name, {}, tip);
    QMenu* menu = addMenuTo(button);
    auto* group = new QActionGroup(menu);
    int widest = 0;
    for (int i = 0; i < options.size(); ++i) {
        const QString text = pattern.arg(options[i]) + " ▾";
        QAction* action = menu->addAction(options[i], button, [button, text, choose, i] {
            button->setText(text);
            choose(i);
        });
        action->setCheckable(true);
        group->addAction(action);
        widest = std::max(widest, button->fontMetrics().horizontalAdvance(text));
    }
    group->actions()[initial]->trigger();
    button->setFixedWidth(widest + 20);
    return button;
}

}  // namespace

Transport::Transport(Session& session)
    : session_(session), playhead_(session.playhead), position_(new ElidedLabel("faint")) {
    setObjectName("transport");
    setAttribute(Qt::WA_StyledBackground);
    position_->setObjectName("position");
    position_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    position_->setFixedHeight(18);
    position_->setFont(textFont(12));
    auto* controls = makeRow({}, {.spacing = 1});
    addButtons(*controls);
    controls->addSpacing(6);
    addChoices(*controls);
    auto* caption = makeRow({position_}, {.margins = QMargins(6, 0, 0, 0)});
    auto* column = makeColumn({controls, caption}, {.margins = QMargins(0, 5, 0, 5), .spacing = 1});

    makeRow({column, {new Timeline(session), 1}}, {.on = this, .margins = QMargins(6, 1, 0, 0)});
    connect(&playhead_, &Playhead::moved, this, &Transport::showPosition);
}

void Transport::addButtons(QBoxLayout& row) {
    const auto add = [&](const char* name, const char* tip, const std::function<void()>& action) {
        QToolButton* button = makeIconButton(name, name, tip, 22);
        connect(button, &QToolButton::clicked, this, action);
        row.addWidget(button);
        return button;
    };
    add("first", "To the start (Home)", [this] { playhead_.seek({}); });
    add("back", "Step back (←)", [this] { playhead_.stepBack(stride_); })->setAutoRepeat(true);
    QToolButton* play = add("play", "Play or pause (Space)", [this] { playhead_.setPlaying(!playhead_.isPlaying()); });
    add("forward", "Step forwards (→)", [this] { playhead_.stepForward(stride_); })->setAutoRepeat(true);
    add("last", "To the end (End)", [this] { goToEnd(); });
    QToolButton* loop = add("loop", "Start again at the end", [] {});
    loop->setIconSize({18, 18});
    loop->setCheckable(true);
    loop->setChecked(true);
    connect(loop, &QToolButton::toggled, &playhead_, &Playhead::setLooping);

    const auto showState = [play](bool playing) { play->setIcon(themedIcon(playing ? "pause" : "play")); };
    connect(&playhead_, &Playhead::playingChanged, play, showState);
    showState(playhead_.isPlaying());
}

void Transport::addChoices(QBoxLayout& row) {
    row.addWidget(
        makeChoice("stride", "by %1",
                   "How far a step goes. In a rule, a half-step is a line. With Shift, an arrow key steps by a round",
                   {"half-step", "iteration", "round"}, 0, [this](int i) { stride_ = static_cast<Stride>(i); }));
    QToolButton* speed =
        makeChoice("speed", "speed %1×", "The speed of playback (− and +)",
                   {"1/32", "1/16", "1/8", "1/4", "1/2", "1", "2", "4", "8"}, -Playhead::slowest, [this](int i) {
                       if (playhead_.speed() != i + Playhead::slowest) playhead_.setSpeed(i + Playhead::slowest);
                   });
    connect(&playhead_, &Playhead::speedChanged, speed,
            [this, speed] { speed->findChild<QMenu*>()->actions()[playhead_.speed() - Playhead::slowest]->trigger(); });
    row.addWidget(speed);
}

void Transport::setScale(double scale) {
    if (std::exchange(scale_, scale) == scale) return;
    for (QToolButton* button : findChildren<QToolButton*>()) {
        // Each is scaled from its first size, so that rounding does not add up.
        if (!button->property("firstSize").isValid()) {
            button->setProperty("firstSize", QSize(button->maximumWidth(),
                                                   std::min(button->maximumHeight(), button->sizeHint().height() + 4)));
            button->setProperty("firstIcon", button->iconSize());
        }
        button->setFixedSize(button->property("firstSize").toSize() * scale);
        button->setIconSize(button->property("firstIcon").toSize() * scale);
        button->setFont(textFont(qRound(13 * scale)));
    }
    position_->setFixedHeight(qRound(18 * scale));
    position_->setFont(textFont(qRound(12 * scale)));
    findChild<Timeline*>()->setScale(scale);
}

void Transport::goToEnd() {
    playhead_.setPlaying(false);
    playhead_.seek({playhead_.rounds(), infinity});
}

void Transport::showPosition() {
    const Moment moment = playhead_.moment();
    const auto halfStep =
        static_cast<std::int64_t>(playhead_.isPlaying() ? moment.halfStep : std::ceil(moment.halfStep));
    const auto& run = session_.runs.run();
    const std::string date = run && run->setup->dates ? run->setup->dates->ofRound(moment.round) + "  ·  " : "";
    QString text = QString::fromStdString(date) + QString("round %1 of %2  ·  iteration %3 of %4")
                                                      .arg(moment.round)
                                                      .arg(playhead_.rounds())
                                                      .arg((halfStep + 1) / 2)
                                                      .arg(playhead_.iterationsIn(moment.round));
    const Path* lead = run ? run->traces[leadLearner(*run)].path.get() : nullptr;
    const bool leadIsDone = lead != nullptr && moment.round <= lead->rounds() &&
                            lead->ends[moment.round - 1].iterations < (halfStep + 1) / 2;
    const bool atOnce = run && run->setup->plans[leadLearner(*run)].movesAtOnce();
    const char* first = atOnce ? "both have moved" : "x has moved";
    const char* second = atOnce || (run && !run->setup->traits().hasAdversary) ? "done" : "y has moved";
    const bool byLines = halfStep > 0 && run && run->setup->plans[leadLearner(*run)].rule.program;
    if (!playhead_.isPlaying() && leadIsDone) {
        text += ", by the slowest";
    } else if (!playhead_.isPlaying() && !byLines) {
        text += QString("  ·  ") + (halfStep == 0 ? "played" : (halfStep % 2 == 1 ? first : second));
    }
    position_->setText(text);
}

bool Transport::handleKey(const QKeyEvent& event) {
    const Stride stride = event.modifiers().testFlag(Qt::ShiftModifier) ? Stride::Round : stride_;
    switch (event.key()) {
        case Qt::Key_Space: playhead_.setPlaying(!playhead_.isPlaying()); break;
        case Qt::Key_Left: playhead_.stepBack(stride); break;
        case Qt::Key_Right: playhead_.stepForward(stride); break;
        case Qt::Key_Minus: playhead_.setSpeed(playhead_.speed() - 1); break;
        case Qt::Key_Equal:
        case Qt::Key_Plus: playhead_.setSpeed(playhead_.speed() + 1); break;
        case Qt::Key_Home: playhead_.seek({}); break;
        case Qt::Key_End: goToEnd(); break;
        default: return false;
    }
    return true;
}

}  // namespace sodalab
