#include "tests/support/window_driver.h"

#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPointer>
#include <QScrollArea>
#include <QTest>

#include <QCoreApplication>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QFile>
#include <QMimeData>
#include <QMouseEvent>
#include <QSettings>
#include <QTemporaryDir>
#include <QUrl>
#include <algorithm>
#include "ui/panels/plots/plot_widget.h"
#include "ui/panels/plots/view_panel.h"
#include "ui/panels/widgets/look.h"
#include "ui/panels/widgets/slider.h"

namespace sodalab::test {
namespace {

OpenedScenario themedAndOpened(const std::string& scenario, const std::vector<std::string>& assignments) {
    static const QTemporaryDir settings;
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings.path());
    applyTheme(lightTheme());
    return openScenario(scenario, assignments);
}

}  // namespace

WindowDriver::WindowDriver(const std::string& scenario, const std::vector<std::string>& assignments, bool playing)
    : window(themedAndOpened(scenario, assignments)) {
    window.resize(1280, 720);
    window.show();
    window.activateWindow();
    waitFor([this] { return window.isActiveWindow(); }, "the window");
    settle();
    if (window.session().document.step()) return;
    press(Qt::Key_A);
    if (playing) return;
    press(Qt::Key_Space);
    press(Qt::Key_Home);
}

void WindowDriver::waitFor(const std::function<bool()>& condition, const char* what) {
#ifdef __SANITIZE_THREAD__
    constexpr int patience = 900'000;  // the engine runs tens of times slower there
#else
    constexpr int patience = 240'000;  // against a hang only: a lesson's longest training takes 20 s on idle cores
#endif
    if (!QTest::qWaitFor(condition, patience)) throw std::runtime_error(std::string("waited in vain for ") + what);
}

void WindowDriver::settle() {
    waitFor([this] { return window.session().isSettled(); }, "the background jobs");
    QCoreApplication::processEvents();
}

QWidget& WindowDriver::widget(const QString& name, int nth) {
    for (QWidget* found : window.findChildren<QWidget*>(name)) {
        if (found->isVisible() && nth-- == 0) return *found;
    }
    throw std::runtime_error("no visible widget " + name.toStdString());
}

std::vector<PlotWidget*> WindowDriver::plotsInSight() {
    std::vector<PlotWidget*> plots;
    for (PlotWidget* plot : window.findChildren<PlotWidget*>()) {
        if (plot->isVisible()) plots.push_back(plot);
    }
    return plots;
}

bool WindowDriver::shows(const QString& name) {
    return std::ranges::any_of(window.findChildren<QWidget*>(name), &QWidget::isVisible);
}

std::string WindowDriver::textOf(const QString& label) {
    return dynamic_cast<QLabel&>(widget(label)).text().toStdString();
}

PlotWidget& WindowDriver::plot(const QString& view) {
    return *dynamic_cast<ViewPanel&>(widget(view)).plots().at(0);
}

const Figure& WindowDriver::figure(const QString& view) {
    return plot(view).figure();
}

double WindowDriver::endOf(const QString& view, const std::string& curve) {
    for (const Curve& found : figure(view).curves) {
        if (found.name == curve) return found.points.at(found.points.size() - 1)[1];
    }
    throw std::runtime_error("no curve " + curve);
}

void WindowDriver::click(const QString& name, int nth) {
    QTest::mouseClick(&widget(name, nth), Qt::LeftButton);
    settle();
}

void WindowDriver::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    QTest::keyClick(window.focusWidget(), key, modifiers);
    settle();
}

void WindowDriver::moveMouse(QWidget& widget, QPoint position, Qt::MouseButtons buttons) {
    QMouseEvent move(QEvent::MouseMove, position, widget.mapToGlobal(position), Qt::NoButton, buttons, {});
    QCoreApplication::sendEvent(&widget, &move);
}

void WindowDriver::drag(const QString& setting, const QString& wanted) {
    Slider& slider = *widget(setting).findChild<Slider*>();
    const QLineEdit& field = *widget(setting).findChild<QLineEdit*>();
    QPoint at = slider.handleAt(slider.value()).toPoint();
    const int way = wanted.toDouble() > field.text().toDouble() ? 1 : -1;
    QTest::mousePress(&slider, Qt::LeftButton, {}, at);
    while (field.text() != wanted) {
        at.rx() += way;
        if (!slider.rect().contains(at)) throw std::runtime_error("the slider never showed " + wanted.toStdString());
        moveMouse(slider, at, Qt::LeftButton);
        QCoreApplication::processEvents();
    }
    QTest::mouseRelease(&slider, Qt::LeftButton, {}, at);
    settle();
}

void WindowDriver::type(const QString& setting, const QString& text) {
    QWidget* field = widget(setting).findChild<QLineEdit*>();
    if (field == nullptr) field = widget(setting).findChild<QPlainTextEdit*>();
    field->setFocus();
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(field, text);
    press(Qt::Key_Return);
}

void WindowDriver::choose(const QString& entry) {
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    if (menu == nullptr) throw std::runtime_error("no menu is open");
    for (QAction* action : menu->actions()) {
        if (!action->text().startsWith(entry)) continue;
        const QPoint at = menu->actionGeometry(action).center();
        QMenu* submenu = action->menu();
        QTest::mouseClick(menu, Qt::LeftButton, {}, at);
        if (submenu != nullptr) waitFor([submenu] { return submenu->isVisible(); }, "the submenu");
        return settle();
    }
    throw std::runtime_error("no menu entry " + entry.toStdString());
}

void WindowDriver::openViewMenu(const QString& view) {
    widget(view).setFocus();
    press(Qt::Key_Return);
}

void WindowDriver::answerFileDialog(const QString& path) {
    const QPointer<QFileDialog> dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
    if (dialog == nullptr) throw std::runtime_error("no file dialog is open");
    auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
    QTest::keyClick(name, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(name, path);
    QTest::keyClick(name, Qt::Key_Return);
    waitFor([dialog] { return !dialog || !dialog->isVisible(); }, "the dialog to close");
    returnFromDialog();
}

std::string WindowDriver::question() {
    const auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
    return box == nullptr ? "" : box->text().toStdString();
}

void WindowDriver::answer(const QString& button) {
    const auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
    if (box == nullptr) throw std::runtime_error("no question is open");
    for (QAbstractButton* found : box->buttons()) {
        if (!found->text().startsWith(button)) continue;
        QTest::mouseClick(found, Qt::LeftButton);
        QCoreApplication::processEvents();
        return returnFromDialog();
    }
    throw std::runtime_error("no answer " + button.toStdString());
}

/// Off screen, no window manager hands the focus back.
void WindowDriver::returnFromDialog() {
    if (window.isVisible() && QApplication::activeModalWidget() == nullptr &&
        qobject_cast<QMenu*>(QApplication::activePopupWidget()) == nullptr) {
        window.activateWindow();
        waitFor([this] { return window.isActiveWindow(); }, "the window");
    }
    settle();
}

QString WindowDriver::exportTo(const QString& path) {
    answerFileDialog(path);
    waitFor([&] { return QFile::exists(path); }, "the exported file");
    return path;
}

void WindowDriver::drop(const QString& path) {
    release(path);
    settle();
}

void WindowDriver::release(const QString& path) {
    QMimeData file;
    file.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent enter({500, 300}, Qt::CopyAction, &file, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&window, &enter);
    if (!enter.isAccepted()) throw std::runtime_error("the window refused the drag");
    QDropEvent dropped({500, 300}, Qt::CopyAction, &file, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&window, &dropped);
}

void WindowDriver::openFromGallery(const std::string& name) {
    press(Qt::Key_G, Qt::ControlModifier);
    click(QString::fromStdString(name));
    if (!question().empty()) answer("Discard");
}

void WindowDriver::present(QSize screen) {
    press(Qt::Key_F5);
    window.setWindowState(Qt::WindowNoState);
    window.resize(screen);
    settle();
}

}  // namespace sodalab::test
