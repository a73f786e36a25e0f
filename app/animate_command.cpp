#include "app/application.h"
#include "app/commands.h"
#include "app/input.h"
#include "app/interruption.h"
#include "app/page_arguments.h"
#include "app/terminal.h"
#include "core/run/run.h"
#include "ui/export/animation.h"
#include "ui/export/film.h"
#include "ui/render/page.h"
#include "ui/render/picture_format.h"
#include "ui/session/opening.h"

namespace sodalab {

void animateCommand(const AnimateArguments& arguments) {
    const std::vector<std::string> views = readViews(arguments.page.views);
    if (namesSweep(views)) throw InputError("--view", "a sweep does not move; draw it with sodalab plot");
    const FilmKind kind = filmKindOf(arguments.page.file);
    if (kind == FilmKind::Mp4) ffmpegProgram();
    const OpenedScenario input = openInput(arguments.page.scenario);

    const PictureFormat format = readFormat(arguments.page, viewCount(views, input.scenario), kind);
    const AnimationSpec spec{
        arguments.page.file,      kind, format, arguments.firstRound, arguments.lastRound, arguments.seconds,
        arguments.framesPerSecond};
    checkTargets(filesReplacedBy(spec), input);

    const Run run = runForPictures(input.scenario, views);
    std::vector<std::string> warnings = textsOf(warningsOf(run));
    const Page page = buildPage(run, views, format.pixels, frameMoments(run, spec).front(), warnings);
    printWarnings(warnings);

    const auto application = makeApplication(Display::None);
    const Interruption interruption;
    const ProgressLine progress;
    writeAnimation(run, page, spec, [](const std::function<void()>& draw) { draw(); },
                   {interruption.token(), 0, progress.job().progress});
}

}  // namespace sodalab
