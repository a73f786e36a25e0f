#include "ui/export/animation.h"
#include <fmt/core.h>
#include "core/support/limits.h"
#include "ui/export/film.h"
#include "ui/figures/pace.h"
#include "ui/figures/scene.h"
#include "ui/figures/views.h"
#include "ui/session/opening.h"

namespace sodalab {
namespace {

double rateOf(const AnimationSpec& spec) {
    return spec.framesPerSecond.value_or(spec.kind == FilmKind::Gif ? 20 : 30);
}

std::unique_ptr<Film> filmFor(const AnimationSpec& spec) {
    switch (spec.kind) {
        case FilmKind::Gif: return makeGifFilm(spec.target, spec.format.pixels, rateOf(spec));
        case FilmKind::Mp4: return makeMp4Film(spec.target, spec.format.pixels, rateOf(spec));
        default: return makeFrameFolder(spec.target);
    }
}

/// Whether any figure changed.
bool turnToRound(Page& page, const Run& run, int round, FigureCache& cache, const Job& job) {
    bool changed = false;
    for (ViewFigures& view : page.views) {
        if (view.figures.front().round == 0 || view.figures.front().round == round) continue;
        ViewFigures next = buildView(run, view.view, round, cache, {job.stop});
        for (std::size_t i = 0; i < std::min(next.figures.size(), view.figures.size()); ++i) {
            holdAxis(next.figures[i], view.figures[i]);
            next.figures[i].showsStep = view.figures[i].showsStep;
        }
        view = std::move(next);
        changed = true;
    }
    return changed;
}

}  // namespace

FilmKind filmKindOf(const std::filesystem::path& target) {
    const std::string extension = extensionOf(target);
    std::error_code ignored;
    if (target != "-" && !target.empty() && (extension.empty() || std::filesystem::is_directory(target, ignored)))
        return FilmKind::Frames;
    if (extension == ".gif") return FilmKind::Gif;
    if (extension == ".mp4") return FilmKind::Mp4;
    throw InputError(
        target.string(),
        "an animation is a .gif, an .mp4 or a folder of frames; end the name with one of those, or with /");
}

const char* defaultSize(std::optional<FilmKind> kind, std::size_t views) {
    const bool many = views > 2;
    if (!kind) return many ? "1920x1200" : "1200x800";
    if (kind == FilmKind::Gif) return many ? "1280x800" : "800x500";
    return many ? "1920x1080" : "1280x720";
}

std::vector<std::filesystem::path> filesReplacedBy(const AnimationSpec& spec) {
    return spec.kind == FilmKind::Frames ? framesIn(spec.target) : std::vector{spec.target};
}

std::vector<Moment> frameMoments(const Run& run, const AnimationSpec& spec) {
    constexpr double longestByDefault = 20;  // seconds
    const int rounds = run.setup->rounds;
    const int first = spec.firstRound.value_or(1);
    const int last = spec.lastRound.value_or(std::max(first, lastRoundPlayed(run)));
    if (first < 1 || last > rounds || first > last) {
        throw InputError(fmt::format("rounds {} to {}", first, last),
                         fmt::format("the run has no such rounds; choose from 1 to {}, in rising order", rounds));
    }
    if (spec.kind == FilmKind::Gif && rateOf(spec) > 50)
        throw InputError("--fps",
                         "browsers slow down a GIF of more than 50 frames a second; write 50 or fewer, or an MP4");
    const Pace pace(run);
    const double played = last - first + 1;
    const double seconds = spec.seconds.value_or(std::clamp(played * pace.secondsForRound(), 2.0, longestByDefault));
    const double count = std::max(2.0, std::round(seconds * rateOf(spec)));
    if (count > limits::frames)
        throw InputError("", fmt::format("{} frames are past the limit of 10,000; use fewer seconds or frames a second",
                                         countText(count)));

    std::vector<Moment> moments;
    for (int frame = 0; frame + 1 < count; ++frame) {
        const double position = played * frame / (count - 1);
        moments.push_back(pace.momentAt(first + static_cast<int>(position), position - std::floor(position)));
    }
    moments.push_back({last, infinity});
    return moments;
}

void writeAnimation(const Run& run, Page page, const AnimationSpec& spec, const OnGuiThread& onGuiThread,
                    const Job& job) {
    const std::vector<Moment> moments = frameMoments(run, spec);
    const std::unique_ptr<Film> film = filmFor(spec);
    FigureCache cache;
    PagePainter painter(spec.format);
    QImage still;
    job.begin("drawing the frames", std::ssize(moments));
    for (const Moment moment : moments) {
        const bool changed = turnToRound(page, run, moment.round, cache, job);
        page.moment = moment;
        QImage frame;
        onGuiThread([&] {
            if (changed || still.isNull()) still = painter.stillImage(page);
            frame = painter.withMoving(still, page);
        });
        film->add(frame);
        job.advance();
    }
    film->finish();
}

}  // namespace sodalab
