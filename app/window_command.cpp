#include <QApplication>
#include <QSettings>

#include "app/application.h"
#include "app/commands.h"
#include "ui/panels/look.h"
#include "ui/panels/main_window.h"
#include "ui/session/gallery.h"

namespace sodalab {

void windowCommand(const ScenarioArgument& scenario) {
    OpenedScenario opened =
        openScenario(scenario.name.empty() ? galleryNames().front() : scenario.name, scenario.assignments);
    const Application application;
    QSettings settings;
    applyTheme(settings.value("dark").toBool() ? darkTheme() : lightTheme());
    MainWindow window(std::move(opened));
    window.restoreGeometry(settings.value("geometry").toByteArray());
    window.show();
    QApplication::exec();
    settings.setValue("dark", currentTheme().dark);
    settings.setValue("geometry", window.saveGeometry());
}

}  // namespace sodalab
