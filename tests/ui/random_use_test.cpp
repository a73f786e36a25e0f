#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPointer>
#include <QSlider>
#include <QTemporaryDir>
#include <QToolButton>
#include <QWheelEvent>
#include <numeric>
#include <random>

#include "core/document/saving.h"
#include "core/scenario/writer.h"
#include "core/support/files.h"
#include "tests/support/staleness.h"
#include "tests/support/support.h"
#include "tests/support/window_driver.h"
#include "ui/panels/plots/plot_widget.h"
#include "ui/session/recovery.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

const QStringList quickEntries = {"wall", "periodic", "bilinear", "the-stop-test", "thin-gap"};
const QStringList shrunkEntries = {"wave",         "pacific",       "orbit",   "two-levers",
                                   "no-adversary", "drifting-well", "thin-gap"};

/// A user who never waits for a result. The seed fixes the choices, and the jobs' timing varies the rest.
class RandomUser {
public:
    explicit RandomUser(unsigned seed) : random_(seed) {
        for (const QString& name : shrunkEntries) {
            Scenario small = openScenario(name.toStdString(), {"run.rounds=14"}).scenario;
            small.run.maxInner = std::min(small.run.maxInner.value_or(150), 150);
            writeFile(files_.emplace_back(folder_.filePath(name + ".toml")).toStdString(),
                      "# a comment\n" + scenarioText(small));
        }
        startAgain();
    }

    void act() {
        using Action = void (RandomUser::*)();
        static const std::vector<std::pair<Action, int>> actions = {
            {&RandomUser::dragSlider, 12}, {&RandomUser::typeNumber, 8},   {&RandomUser::typeFormula, 6},
            {&RandomUser::undoOrRedo, 10}, {&RandomUser::clickButton, 18}, {&RandomUser::workPlot, 12},
            {&RandomUser::pressKey, 12},   {&RandomUser::openFile, 4},     {&RandomUser::openEntry, 1},
            {&RandomUser::close, 2},       {&RandomUser::resize, 1}};
        std::vector<Action> lots;
        for (const auto& [action, weight] : actions) lots.insert(lots.end(), weight, action);
        if (!answerWhatIsOpen()) (this->*pick(lots))();
        QTest::qWait(pick(std::vector{0, 0, 0, 1, 5, 30}));
        if (!window().isVisible()) startAgain();
    }

    /// Lets the window come to rest, and gives what is stale in it.
    std::string restAndCompare() {
        dismissAll();
        if (isHeavy()) {
            note("open a light file");
            writeFile(files_.front().toStdString(),
                      scenarioText(gameOf("x^2 + x*y*sin(t) - y^2", {"run.rounds=9", "run.max_inner=150"})));
            ui_->release(files_.front());
            if (!WindowDriver::question().empty()) ui_->answer("Discard");
        }
        note("rest");
        window().setFocus();  // a field commits
        do {
            if (session().playhead.isPlaying()) QTest::keyClick(&window(), Qt::Key_Space);
            session().runs.resume();  // after Stop or Pause, the views rightly lag behind
            session().sweeps.resume();
            ui_->settle();
        } while (!session().isSettled() || session().playhead.isPlaying());
        return stalePartOf(window());
    }

    std::string lastActions() const {
        return log_.mid(std::max<qsizetype>(0, log_.size() - 30)).join("; ").toStdString();
    }

private:
    MainWindow& window() { return ui_->window; }
    Session& session() { return window().session(); }
    int below(qsizetype count) {
        return static_cast<int>(random_() % static_cast<unsigned>(std::max<qsizetype>(1, count)));
    }
    QPoint pointIn(const QWidget& widget) { return {below(widget.width()), below(widget.height())}; }

    template <class List>
    typename List::value_type pick(const List& list) {
        return list[below(std::ssize(list))];
    }

    template <class Widget>
    QPointer<Widget> anyOf(QWidget& parent) {
        QList<Widget*> widgets = parent.findChildren<Widget*>();
        widgets.removeIf([&](const Widget* w) { return !w->isVisible() || !w->isEnabled() || w->window() != &parent; });
        return widgets.empty() ? nullptr : pick(widgets);
    }

    void note(const QString& action) {
        log_ << action;
        if (qEnvironmentVariableIsSet("SODALAB_RANDOM_LOG")) qInfo().noquote() << action;
    }

    /// Such a run is good to interrupt, but too long to wait for.
    bool isHeavy() {
        const Scenario& scenario = ui_->scenario();
        const std::vector<int> hidden = scenario.training.hidden.value_or(std::vector{8, 8});
        const double weights = std::pow(std::reduce(hidden.begin(), hidden.end()), 2);
        double work = 0;
        for (const LearnerSpec& learner : scenario.learners) {
            const double cap = learner.maxInner.value_or(scenario.run.maxInner.value_or(10'000));
            work += 1.0 * session().document.rounds() * learner.window.value_or(scenario.run.window) *
                    (scenario.trains() ? cap * scenario.training.batch * weights / 4 : 2000 + cap);
        }
        const auto& sweep = session().sweeps.results();
        return work * static_cast<double>(1 + scenario.pins.items.size()) > 6e7 ||
               (sweep && work * static_cast<double>(sweep->plan().runs()) > 1e9) ||
               (session().tuner.isBusy() && work > 3e6);
    }

    void startAgain() {
        note("start");
        recovery_.reset();
        ui_.reset();
        ui_.emplace(pick(files_).toStdString(), std::vector<std::string>(), true);
        recovery_.emplace(session().document, folder_.filePath("recovery"));
        if (!recovery_->find()) return;
        note("restore");
        recovery_->restoreFound();
    }

    void dismissAll() {
        while (QWidget* popup = QApplication::activePopupWidget()) popup->close();
        while (QWidget* dialog = QApplication::activeModalWidget()) QTest::keyClick(dialog, Qt::Key_Escape);
        QCoreApplication::processEvents();
        if (!window().isVisible()) startAgain();
        while (ui_->shows("galleryPage")) QTest::keyClick(&window(), Qt::Key_Escape);
    }

    bool answerWhatIsOpen() {
        QWidget* dialog = QApplication::activeModalWidget();
        if (auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget())) {
            const QAction* entry = menu->isEmpty() ? nullptr : pick(menu->actions());
            note("menu " + (entry != nullptr ? entry->text() : ""));
            if (entry == nullptr || !entry->isEnabled() || entry->isSeparator()) return menu->close();
            if (entry->text().contains("fashion", Qt::CaseInsensitive)) return menu->close();  // it trains for minutes
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(const_cast<QAction*>(entry)).center());
        } else if (auto* files = qobject_cast<QFileDialog*>(dialog)) {
            chooseFile(*files);
        } else if (dialog != nullptr) {
            click(anyOf<QAbstractButton>(*dialog));
        } else if (!window().isActiveWindow()) {
            window().activateWindow();  // off screen, no window manager does it
            QCoreApplication::processEvents();
            return false;
        } else {
            return false;
        }
        return true;
    }

    void chooseFile(QFileDialog& dialog) {
        if (isHeavy() || dialog.fileMode() == QFileDialog::Directory || below(5) == 0)
            return QTest::keyClick(&dialog, Qt::Key_Escape);
        const bool opens = dialog.acceptMode() == QFileDialog::AcceptOpen;
        const QString path = opens ? pick(files_) : folder_.filePath(QString("new-%1").arg(log_.size()));
        note("choose " + QFileInfo(path).fileName() + " " + dialog.defaultSuffix());
        type(dialog.findChild<QLineEdit*>("fileNameEdit"), path, true);
    }

    void click(const QPointer<QAbstractButton>& button) {
        if (!button) return;
        note("click " + button->objectName() + " " + button->text());
        QTest::mouseClick(button, Qt::LeftButton);
    }

    static void type(const QPointer<QWidget>& field, const QString& text, bool enters) {
        field->setFocus();
        if (field) QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
        for (const QChar character : text) {
            if (field) QTest::keyClick(field, character.toLatin1());
        }
        if (field && enters) QTest::keyClick(field, Qt::Key_Return);
    }

    /// The widget may go while it is held, and now and then a key is pressed meanwhile.
    void drag(const QPointer<QWidget>& widget, QPoint at, Qt::KeyboardModifiers modifiers) {
        QTest::mousePress(widget, Qt::LeftButton, modifiers, at);
        for (int moves = below(8); moves > 0 && widget; --moves) {
            at += QPoint(below(31) - 15, below(31) - 15);
            WindowDriver::moveMouse(*widget, at, Qt::LeftButton);
            if (below(25) == 0) undoOrRedo();
            QTest::qWait(below(3));
        }
        if (widget) QTest::mouseRelease(widget, Qt::LeftButton, modifiers, at);
    }

    void dragSlider() {
        const QPointer<QSlider> slider = anyOf<QSlider>(window());
        if (!slider) return;
        note("drag " + slider->accessibleName());
        drag(slider.data(), {below(slider->width() * 2 / 3), slider->height() / 2}, {});
    }

    void typeNumber() {
        static const QStringList texts = {"1",    "2",    "3",     "7",    "20",     "0",   "-1",      "0.5",
                                          "0,05", "1e-3", "1e300", "auto", "theory", "nan", "[-1, 3]", "<b>"};
        const QPointer<QLineEdit> field = anyOf<QLineEdit>(window());
        if (!field) return;
        const QString text = pick(texts);
        note("type " + text + " in " + field->accessibleName() + field->objectName());
        type(field.data(), text, below(4) > 0);
    }

    void typeFormula() {
        static const QStringList texts = {"x*y",
                                          "x^2 - y^2 + x*sin(t)",
                                          "(x - cos(t/2))^2",
                                          "x1^2 + x2^2 + x1*y - y^2",
                                          "x^2 + x*y1 - y1^2 - y2^2",
                                          "log(x) - y^2",
                                          "exp(9*x*x)*y",
                                          "abs(x) - y^2 + randn(1)*x",
                                          "q*x^2 - y^2",
                                          "1/(t - 3) + x^2",
                                          "0",
                                          "sin(x"};
        const QPointer<QPlainTextEdit> field = anyOf<QPlainTextEdit>(window());
        if (!field) return;
        const QString text = pick(texts);
        note("type " + text + " in " + field->parent()->objectName());
        type(field.data(), text, below(3) > 0);
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        note("press " + QKeySequence(QKeyCombination(modifiers, key)).toString());
        QTest::keyClick(window().focusWidget() != nullptr ? window().focusWidget() : &window(), key, modifiers);
    }

    void undoOrRedo() {
        const bool redoes = below(3) == 0;
        for (int times = 1 + below(4); times > 0; --times)
            press(Qt::Key_Z, redoes ? Qt::ControlModifier | Qt::ShiftModifier : Qt::ControlModifier);
    }

    void clickButton() { click(anyOf<QToolButton>(window()).data()); }

    void pressKey() {
        static const std::vector keys = {
            Qt::Key_Space,  Qt::Key_Left, Qt::Key_Right, Qt::Key_Up, Qt::Key_Home, Qt::Key_End,    Qt::Key_PageDown,
            Qt::Key_PageUp, Qt::Key_P,    Qt::Key_A,     Qt::Key_T,  Qt::Key_V,    Qt::Key_S,      Qt::Key_N,
            Qt::Key_M,      Qt::Key_L,    Qt::Key_I,     Qt::Key_0,  Qt::Key_Tab,  Qt::Key_Return, Qt::Key_Escape};
        static const std::vector withControl = {Qt::Key_1, Qt::Key_2, Qt::Key_3,     Qt::Key_S,
                                                Qt::Key_K, Qt::Key_L, Qt::Key_Return};
        below(4) == 0 ? press(pick(withControl), Qt::ControlModifier) : press(pick(keys));
    }

    void workPlot() {
        const QPointer<PlotWidget> plot = anyOf<PlotWidget>(window());
        if (!plot) return;
        const QPoint at = pointIn(*plot);
        const int how = below(5);
        note(QStringList{"drag", "pan", "wheel", "click", "double-click"}[how] + " in " + plot->parent()->objectName());
        plot->parentWidget()->setFocus();
        if (!plot) return;
        if (how < 2) return drag(plot.data(), at, how == 0 ? Qt::NoModifier : Qt::ShiftModifier);
        if (how == 3) return QTest::mouseClick(plot, Qt::LeftButton, {}, at);
        if (how == 4) {
            QTest::mouseClick(plot, Qt::LeftButton, {}, at);
            if (plot) QTest::mouseDClick(plot, Qt::LeftButton, {}, at);
            if (plot) QTest::mouseRelease(plot, Qt::LeftButton, {}, at);
            return;
        }
        QWheelEvent wheel(at, plot->mapToGlobal(at), {}, {0, 120 * (below(7) - 3)}, Qt::NoButton, {}, Qt::NoScrollPhase,
                          false);
        QCoreApplication::sendEvent(plot, &wheel);
    }

    void openFile() {
        const QString path = pick(files_);
        note("drop " + QFileInfo(path).fileName());
        ui_->release(path);
    }

    void openEntry() {
        if (!ui_->shows("galleryPage")) press(Qt::Key_G, Qt::ControlModifier);
        const QString name = pick(quickEntries);
        if (ui_->shows(name)) click(qobject_cast<QAbstractButton*>(&ui_->widget(name)));
    }

    void close() {
        if (below(3) == 0) return startAgain();  // in the middle of whatever runs
        note("close");
        window().close();
    }

    void resize() {
        note("resize");
        window().resize(1024 + below(500), 600 + below(300));
    }

    std::mt19937 random_;
    QTemporaryDir folder_;
    QStringList files_;
    QStringList log_;
    std::optional<WindowDriver> ui_;
    std::optional<Recovery> recovery_;
};

}  // namespace

class RandomUseTest : public QObject {
    Q_OBJECT

private slots:
    /// SODALAB_RANDOM_SEEDS=1-200 runs those seeds, and SODALAB_RANDOM_LOG=1 prints each action.
    void nothingCrashesHangsOrGoesStale_data() {
        QTest::addColumn<unsigned>("seed");
        const QStringList seeds = qEnvironmentVariable("SODALAB_RANDOM_SEEDS", "1-2").split('-');
        for (unsigned seed = seeds.front().toUInt(); seed <= seeds.back().toUInt(); ++seed)
            QTest::addRow("%u", seed) << seed;
    }

    void nothingCrashesHangsOrGoesStale() {
        QFETCH(unsigned, seed);
        RandomUser user(seed);
        for (int rest = 0; rest < 12; ++rest) {
            for (int action = 0; action < 15; ++action) user.act();
            const std::string stale = user.restAndCompare();
            QVERIFY2(stale.empty(), (stale + ", after: " + user.lastActions()).c_str());
        }
    }

    /// A regret of 0 has no logarithm, so its axis is linear until the edit, and the zoom reaches below 0.
    void aZoomDoesNotOutliveItsScale() {
        WindowDriver ui("wall",
                        {"game.f=0*x - y^2", "views=['regret']", "view.regret.log=true", "view.regret.show=plain"});
        ui.widget("regret").setFocus();
        ui.press(Qt::Key_O);
        QVERIFY(!ui.figure("regret").y.log && ui.figure("regret").y.limits.value_or(Interval{}).low < 0);
        ui.type("game.f", "(x - 1)^2 - y^2");
        QVERIFY(ui.figure("regret").y.log);
        QCOMPARE(stalePartOf(ui.window), "");
    }
};

QTEST_MAIN(RandomUseTest)
#include "random_use_test.moc"
