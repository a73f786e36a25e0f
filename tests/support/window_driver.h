#pragma once

#include <QMenu>
#include <QWidget>

#include "ui/figures/figure.h"
#include "ui/panels/window/main_window.h"

namespace sodalab {
class PlotWidget;
}

namespace sodalab::test {

/// The real window, worked by mouse and key events alone. A widget that is not there, or a wait that runs out, throws.
class WindowDriver {
public:
    /// With settings of its own. A game is paused at its start, unless `playing`, and the side panel is closed.
    explicit WindowDriver(const std::string& scenario, const std::vector<std::string>& assignments = {},
                          bool playing = false);

    const Scenario& scenario() { return window.session().document.scenario(); }
    const Run& run() { return *window.session().runs.run(); }
    Moment moment() { return window.session().playhead.moment(); }
    PlotWidget& plot(const QString& view);
    const Figure& figure(const QString& view);
    /// The curve's last value.
    double endOf(const QString& view, const std::string& curve);

    /// The nth visible widget of this name.
    QWidget& widget(const QString& name, int nth = 0);
    std::vector<PlotWidget*> plotsInSight();
    bool shows(const QString& name);
    std::string textOf(const QString& label);

    void settle();
    void click(const QString& name, int nth = 0);
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// Drags a setting's slider, a pixel at a time, until its field reads `wanted`.
    void drag(const QString& setting, const QString& wanted);
    /// Replaces the text of a setting's field or of a formula, and presses Return.
    void type(const QString& setting, const QString& text);
    /// Clicks the entry of the open menu that starts so.
    void choose(const QString& entry);
    void openViewMenu(const QString& view);
    void answerFileDialog(const QString& path);
    /// The text of the question that is open, or "" if none is.
    static std::string question();
    /// Clicks that question's button whose text starts so.
    void answer(const QString& button);

    /// Answers it with a file in the folder, and waits until that is written.
    QString exportTo(const QString& path);
    void drop(const QString& path);
    /// Drops it, and does not wait.
    void release(const QString& path);
    /// Discards any unsaved work.
    void openFromGallery(const std::string& name);
    void returnFromDialog();
    /// F5, on a screen of this size.
    void present(QSize screen);

    static void waitFor(const std::function<bool()>& condition, const char* what);
    static void moveMouse(QWidget& widget, QPoint position, Qt::MouseButtons buttons);

    MainWindow window;
};

}  // namespace sodalab::test
