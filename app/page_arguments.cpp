#include "app/page_arguments.h"
#include <fmt/core.h>
#include <algorithm>
#include "app/terminal.h"
#include "core/scenario/view_list.h"
#include "core/support/text.h"
#include "ui/figures/scene.h"
#include "ui/figures/views.h"

namespace sodalab {

std::vector<std::string> readViews(const std::string& list) {
    std::vector<std::string> views;
    for (const QString& name : QString::fromStdString(list).split(',')) {
        try {
            const std::string& view = findView(name.trimmed().toLower().toStdString()).name;
            if (std::ranges::count(views, view) == 0) views.push_back(view);
        } catch (const InputError& error) {
            throw InputError("--view", error.problem());
        }
    }
    if (std::ranges::count(views, "dashboard") == 0) return views;
    if (views.size() > 1) throw InputError("--view", "the dashboard fills a page; name it alone, or list single views");
    return {};
}

std::size_t viewCount(const std::vector<std::string>& views, const Scenario& scenario) {
    const std::size_t chosen = views.empty() ? chosenViews(scenario).size() : views.size();
    return chosen > 0 ? chosen : viewList().size();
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

Run runForPictures(const Scenario& scenario) {
    const ProgressLine progress;
    return withGhosts(simulate(scenario, progress.job()), Effort::Refined, progress.job());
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

}  // namespace sodalab
