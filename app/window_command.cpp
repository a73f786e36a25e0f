#include <QSettings>
#include <algorithm>
#include "app/application.h"
#include "app/commands.h"
#include "app/input.h"
#include "ui/figures/views.h"
#include "ui/panels/widgets/look.h"
#include "ui/panels/window/main_window.h"
#include "ui/panels/window/unsaved_work.h"
#include "ui/render/theme.h"
#include "ui/session/gallery.h"
#include "ui/session/opening.h"
#include "ui/session/recent_files.h"

namespace sodalab {

void windowCommand(const ScenarioArgument& scenario, bool presenting) {
    OpenedScenario opened =
        openScenario(scenario.name.empty() ? openingGame : scenario.name, scenario.assignments, Doubts::Keep);
    const std::optional<std::size_t> step =
        scenario.step ? std::optional(stepIndex(opened.scenario, *scenario.step)) : std::nullopt;
    const auto application = makeApplication(Display::Desktop);
    rememberFile(scenario.name);
    applyTheme(QSettings().value("dark").toBool() ? darkTheme() : lightTheme());

    const bool isFirst =
        scenario.name.empty() && scenario.assignments.empty() && QSettings().value("firstScreen", true).toBool();
    if (isFirst) opened = {firstScenario(), {}};
    if (scenario.name.empty() && opened.scenario.layout == Layout()) {
        for (const QString& name : QSettings().value("views").toStringList()) {
            if (std::ranges::count(viewsFor(traitsOf(opened.scenario)), name.toStdString()) > 0)
                opened.scenario.layout.views.push_back(name.toStdString());
        }
    }
    MainWindow window(opened);
    if (step && !opened.isInDoubt) window.session().document.goToStep(step);
    window.restoreLayout();
    if (isFirst) window.showFirstScreen();
    window.show();
    if (presenting) window.setPresenting(true);
    Recovery recovery(window.session().document, recoveryFolder());
    offerRecovery(&window, window.session(), recovery);
    QApplication::exec();
    recovery.finish();
}

}  // namespace sodalab
