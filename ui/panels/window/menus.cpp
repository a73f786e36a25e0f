#include "ui/panels/window/menus.h"

#include <QMenu>
#include <QSettings>
#include "core/scenario/pins.h"
#include "ui/figures/ghosts.h"
#include "ui/figures/markup.h"
#include "ui/figures/views.h"
#include "ui/panels/files/file_actions.h"
#include "ui/panels/watch/watch_page.h"
#include "ui/panels/widgets/look.h"
#include "ui/render/typeset.h"
#include "ui/session/recent_files.h"

namespace sodalab {
namespace {

void addNote(QMenu& menu, const QString& text) {
    menu.addAction(text)->setEnabled(false);
}

void chooseViews(Session& session, const std::vector<std::string>& views) {
    session.attempt([&](Scenario& scenario) { scenario.layout.views = views; });
    QStringList names;
    for (const std::string& view : views) names << QString::fromStdString(view);
    if (!session.document.step() && session.pages.shown() == MainPage::Watch) QSettings().setValue("views", names);
}

void addRunExports(QMenu& menu, FileActions& files, WatchPage& watch) {
    menu.addAction("Figure or animation…\tCtrl+P", &watch, [&watch] { emit watch.exportAsked(dashboardView, {}); });
    std::vector<std::string> views = watch.views();
    views.insert(views.begin(), dashboardView);
    for (const auto& [heading, kind] : {std::pair{"Picture (PNG)", "png"}, {"Plotted numbers (CSV)", "csv"}}) {
        QMenu* choices = menu.addMenu(heading);
        for (const std::string& view : views) {
            choices->addAction(menuText(findView(view).label) + "…", &watch,
                               [&watch, view, extension = kind] { emit watch.exportAsked(view, extension); });
        }
    }
    menu.addAction("Copy the page as a picture", &watch,
                   [&watch] { emit watch.exportAsked(dashboardView, "png", true); });
    menu.addAction("Table of rounds (CSV)…", &files, &FileActions::exportRounds);
    menu.addAction("Resolved scenario, data included…", &files, &FileActions::exportResolvedScenario);
}

void addSweepExports(QMenu& menu, FileActions& files, WatchPage& watch) {
    for (const auto& [text, kind] :
         {std::pair{"Figure…\tCtrl+P", ""}, {"Picture (PNG)…", "png"}, {"Plotted numbers (CSV)…", "csv"}})
        menu.addAction(text, &watch, [&watch, extension = kind] { emit watch.exportAsked(sweepView, extension); });
    menu.addAction("Copy the page as a picture", &watch, [&watch] { emit watch.exportAsked(sweepView, "png", true); });
    menu.addAction("Table of runs (CSV)…", &files, &FileActions::exportSweepTable);
}

}  // namespace

void fillRecentMenu(QMenu& menu, FileActions& files) {
    for (const std::filesystem::path& path : recentFiles()) {
        const QString folder =
            menu.fontMetrics().elidedText(QString::fromStdString(path.parent_path().string()), Qt::ElideLeft, 260);
        menu.addAction(menuText(abridged(path.filename().string(), 50)) + "\t" + menuText(folder.toStdString()), &files,
                       [&files, path] { files.open(path); });
    }
    if (menu.isEmpty()) addNote(menu, "Files that you open or save are listed here");
}

void fillExportMenu(QMenu& menu, Session& session, FileActions& files, WatchPage& watch) {
    const bool exploring = session.document.scenario().layout.explores;
    exploring ? addSweepExports(menu, files, watch) : addRunExports(menu, files, watch);
    for (QAction* action : menu.actions())
        action->setEnabled(exploring ? session.sweeps.results() != nullptr : session.runs.run() != nullptr);
    menu.addSeparator();
    menu.addAction("Handout to print (PDF)…", &files, [&files] { files.exportHandout("pdf"); });
    menu.addAction("Handout with sliders (HTML)…", &files, [&files] { files.exportHandout("html"); });
    menu.addSeparator();
    menu.addAction("Save the scenario as…\tCtrl+Shift+S", &files, [&files] { files.saveAs(); });
}

void fillViewsMenu(QMenu& menu, Session& session) {
    const std::vector<std::string> chosen = chosenViews(session.document.scenario());
    addSwitch(menu, "The dashboard", chosen.empty(), [&session] { chooseViews(session, {}); });
    menu.addSeparator();
    addNote(menu, chosen.empty() ? "Or start a page of your own with" : "On this page");
    for (const std::string& name : viewsFor(session.document.traits())) {
        const View& view = findView(name);
        std::vector<std::string> flipped = chosen;
        const bool shown = std::erase(flipped, view.name) > 0;
        if (!shown) flipped.push_back(view.name);
        addSwitch(menu, menuText(view.label), shown, [&session, flipped] {
            chooseViews(session, flipped);
        })->setToolTip(tipText(QString::fromStdString(view.summary)));
    }
}

void fillPinsMenu(QMenu& menu, Session& session) {
    const std::vector<Value>& pins = session.document.scenario().pins.items;
    if (pins.empty()) return addNote(menu, "No run is pinned");
    for (std::size_t i = 0; i < pins.size(); ++i) {
        menu.addAction("Remove " + symbolText(pins[i].items.empty() ? "the present run" : mathHtml(pinLabel(pins[i]))),
                       &session,
                       [&session, i] { session.attempt([i](Scenario& scenario) { unpinRun(scenario, i); }); });
    }
    menu.addSeparator();
    menu.addAction("Remove all\tShift+P", &session, [&session] { session.attempt(unpinAll); });
}

void fillEnvironmentMenu(QMenu& menu, Session& session) {
    Environment& environment = session.environment;
    const std::vector<std::string> names = environment.candidates();
    addNote(menu, names.empty() ? "First give the formula a parameter, such as a in a*x"
                                : "Move it by hand while the rounds arrive");
    for (const std::string& name : names) {
        const bool recorded = session.document.scenario().data.values.contains(name);
        menu.addAction(symbolText((recorded ? "Record anew: " : "Play ") + symbolHtml(name)), &session,
                       [&session, name] { session.guarded([&] { session.environment.start(name); }); });
        if (!recorded) continue;
        menu.addAction(symbolText("Back to a slider: " + symbolHtml(name)), &session,
                       [&session, name] { session.guarded([&] { session.environment.restoreParameter(name); }); });
    }
}

}  // namespace sodalab
