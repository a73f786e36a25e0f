#include <fmt/core.h>

#include <QStringList>
#include <algorithm>

#include "app/application.h"
#include "app/commands.h"
#include "app/targets.h"
#include "app/terminal.h"
#include "core/scenario/view_list.h"
#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/support/numbers.h"
#include "core/support/text.h"
#include "ui/figures/figure_csv.h"
#include "ui/render/page.h"
#include "ui/render/plot_layout.h"
#include "ui/session/opening.h"
#include "ui/session/picture_file.h"

namespace sodalab {
namespace {

std::vector<std::string> readViews(const std::string& list) {
    std::vector<std::string> views;
    for (const QString& name : QString::fromStdString(list).split(',')) {
        try {
            views.push_back(findView(name.trimmed().toLower().toStdString()).name);
        } catch (const InputError& error) {
            throw InputError("--view", error.problem());
        }
    }
    if (views.size() > 1 && std::ranges::count(views, "dashboard") > 0) {
        throw InputError("--view", "the dashboard fills a page; name it alone, or list single views");
    }
    return views;
}

PictureFormat readFormat(const PlotArguments& arguments, bool dashboard) {
    std::string size = replaced(lowerCase(trimmed(arguments.size)), "×", "x");
    if (size.empty()) size = dashboard ? "1920x1200" : "1200x800";
    const bool metric = size.ends_with("mm");
    size = replaced(replaced(size, "mm", ""), "px", "");
    const std::size_t cross = size.find('x');
    const double width = parseNumber(size.substr(0, cross)).value_or(0);
    const double height = cross == std::string::npos ? 0 : parseNumber(size.substr(cross + 1)).value_or(0);
    if (width <= 0 || height <= 0 || (!metric && (width != std::floor(width) || height != std::floor(height)))) {
        throw InputError("--size " + abridged(arguments.size), "write pixels as 1200x800, or millimetres as 85x60mm");
    }

    PictureFormat format;
    format.dpi = arguments.dpi.value_or(metric ? 300 : 96);
    const double perUnit = metric ? format.dpi / 25.4 : 1;
    if (std::max(width, height) * perUnit > limits::pictureSide + 0.5) {
        throw InputError("--size " + arguments.size,
                         "this is past the limit of 16,384 pixels a side; use a smaller size or --dpi");
    }
    format.pixels = QSize(qRound(width * perUnit), qRound(height * perUnit)).expandedTo({1, 1});
    // With no size of type given, print gets 8 points, and a screen picture gets type that suits its size.
    const QSizeF roomy = dashboard ? QSizeF(1320, 825) : QSizeF(750, 500);
    const double suited =
        type::title * std::min(format.pixels.width() / roomy.width(), format.pixels.height() / roomy.height());
    const double leastPixels = dashboard ? std::min(10.0, 1.7 * suited) : std::min(12.0, 2.2 * suited);
    const double suitedPoints = std::max(suited, leastPixels) * 72 / format.dpi;
    format.fontPoints =
        arguments.fontPoints.value_or(metric ? std::min(8.0, suitedPoints * (dashboard ? 1.6 : 2.2)) : suitedPoints);
    format.theme = arguments.theme == "dark" ? &darkTheme() : &lightTheme();
    return format;
}

Page buildPage(const Run& run, const std::vector<std::string>& views, std::optional<int> wanted, const Job& job) {
    const int rounds = run.setup->game->rounds();
    if (wanted && (*wanted < 1 || *wanted > rounds)) {
        throw InputError(fmt::format("--round {}", *wanted),
                         fmt::format("the run has no such round; write one from 1 to {}", rounds));
    }
    int lastPlayed = 1;
    for (const Trace& trace : run.traces) lastPlayed = std::max(lastPlayed, trace.path->rounds());
    const int round = wanted.value_or(lastPlayed);
    Page page = pageFor(run, views.front() == "dashboard" ? dashboardCells(*run.setup->game) : gridCells(views),
                        {round, infinity});
    FigureCache cache;
    for (const PageCell& cell : page.cells) page.views.push_back(buildView(run, cell.view, round, cache, job));
    return page;
}

}  // namespace

void plotCommand(const PlotArguments& arguments) {
    const std::vector<std::string> views = readViews(arguments.views);
    const std::string kind = arguments.file == "-" ? ".csv" : extensionOf(arguments.file);
    if (kind != ".png" && kind != ".csv") {
        throw InputError("-o " + arguments.file, "plot writes .png and .csv; end the file's name with one of them");
    }
    const PictureFormat format = readFormat(arguments, views.size() > 2 || views.front() == "dashboard");
    const OpenedScenario input = openScenario(arguments.scenario.name, arguments.scenario.assignments);
    checkTargets({arguments.file}, input);

    const Run run = simulate(input.scenario, ProgressLine().job());
    const Page page = buildPage(run, views, arguments.round, {});
    std::vector<std::string> warnings = warningsOf(run);
    for (const ViewFigures& view : page.views) {
        const std::string& message = view.figures.front().message;
        if (!message.empty()) warnings.push_back(fmt::format("the {} view is empty. {}", view.view, message));
    }
    if (kind == ".csv") {
        writeOutput(arguments.file, [&](std::ostream& out) { writeFiguresCsv(page.views, out); });
    } else {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        const Application application;
        savePng(drawPage(page, format), resolvedScenarioText(*run.setup, warnings), arguments.file);
    }
    printWarnings(warnings);
}

}  // namespace sodalab
