#include "app/page_arguments.h"
#include <fmt/core.h>
#include "app/application.h"
#include "app/input.h"
#include "app/terminal.h"
#include "core/problem/kinds.h"
#include "core/support/text.h"
#include "ui/export/picture.h"
#include "ui/figures/figure_csv.h"
#include "ui/figures/scene.h"
#include "ui/figures/views.h"
#include "ui/session/opening.h"

namespace sodalab {

bool namesSweep(const std::vector<std::string>& views) {
    return std::ranges::any_of(views,
                               [](const std::string& view) { return findView(view).kind == View::Kind::OfSweep; });
}

std::vector<std::string> readViews(const std::string& list) {
    std::vector<std::string> views;
    for (const QString& name : QString::fromStdString(list).split(',')) {
        const std::string& view = findView(name.trimmed().toLower().toStdString(), "--view").name;
        if (std::ranges::count(views, view) == 0) views.push_back(view);
    }
    if (views.size() > 1 && namesSweep(views)) throw InputError("--view", "the sweep fills a page; name it alone");
    if (std::ranges::count(views, dashboardView) == 0) return views;
    if (views.size() > 1) throw InputError("--view", "the dashboard fills a page; name it alone, or list single views");
    return {};
}

std::size_t viewCount(const std::vector<std::string>& views, const Scenario& scenario) {
    const std::size_t chosen = views.empty() ? chosenViews(scenario).size() : views.size();
    const std::size_t onDashboard = traitsOf(scenario).hasVectors ? 7 : (traitsOf(scenario).hasLandscape ? 10 : 5);
    return chosen > 0 ? chosen : onDashboard;
}

PictureFormat readFormat(const PageArguments& arguments, std::size_t plots, std::optional<FilmKind> kind) {
    try {
        const std::string size = trimmed(arguments.size).empty() ? defaultSize(kind, plots) : arguments.size;
        PictureFormat format = pictureFormat(size, arguments.dpi, arguments.fontPoints, plots);
        format.theme = arguments.theme == "dark" ? &darkTheme() : &lightTheme();
        return format;
    } catch (const InputError& error) {
        throw InputError("--size " + abridged(arguments.size), error.problem());
    }
}

Run runForPictures(const Scenario& scenario, const std::vector<std::string>& views) {
    requireViews(scenario, views, "--view");
    const auto forecast = warnOfLength(scenario, 0);
    ProgressLine progress;
    const Run run = simulate(scenario, progress.job(), {.forPictures = true});
    return withClassical(run, depthFor(*run.setup, views.empty() ? viewsOnPage(*run.setup) : views), progress.job());
}

Page buildPage(const Run& run, const std::vector<std::string>& views, QSize size, Moment moment,
               std::vector<std::string>& warnings) {
    Page page = pageFor(run, views, size, moment);
    FigureCache cache;
    for (const PageCell& cell : page.cells) {
        const std::string& message =
            page.views.emplace_back(buildView(run, cell.view, moment.round, cache)).figures.front().message;
        if (!message.empty()) warnings.push_back(fmt::format("the {} view is empty. {}", cell.view, message));
    }
    return page;
}

std::string pageKindOf(const std::string& file, const std::string& flag) {
    std::string kind = file == "-" ? ".csv" : extensionOf(file);
    if (isPictureKind(kind) || kind == ".csv") return kind;
    throw InputError(flag + " " + file, "plot writes .png, .svg, .pdf and .csv; end the file's name with one of them");
}

void writePage(const Page& page, const PictureFormat& format, const std::shared_ptr<const Setup>& setup,
               const std::string& file) {
    if (!isPictureKind(extensionOf(file)))
        return writeOutput(file, [&](std::ostream& out) { writeFiguresCsv(page.views, out); });
    const auto application = makeApplication(Display::None);
    printWarnings(pictureWriter(page, format, setup, file)());
}

}  // namespace sodalab
