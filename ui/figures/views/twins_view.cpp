#include <fmt/core.h>
#include "core/problem/training_notes.h"
#include "ui/figures/axes.h"
#include "ui/figures/markup.h"
#include "ui/figures/sample_plane.h"
#include "ui/figures/views.h"

namespace sodalab {
namespace {

/// The largest of 1, 2, 5, 10… that keeps the difference within ±1.
double gainFor(double largest) {
    constexpr std::array gains = {1000.0, 500.0, 200.0, 100.0, 50.0, 20.0, 10.0, 5.0, 2.0};
    const auto* fitting = std::ranges::find_if(gains, [&](double gain) { return gain * largest <= 1; });
    return fitting == gains.end() || largest == 0 ? 1 : *fitting;
}

Sheet sheetOf(const Scene& scene, int round) {
    const TrainingGame& game = scene.training();
    const Dataset& data = game.data;
    const TrainedRound& trained = *trainingIn(*scene.run.traces[scene.focus].path).rounds[round - 1];
    const Batch batch = game.firstInWindow(round, scene.setup.plans[scene.focus].options.window,
                                           static_cast<int>(trained.answers.size()));
    Sheet::Row originals{"original", "original"};
    Sheet::Row twins{"twin", "twin"};
    Sheet::Row differences{"difference", ""};
    Sheet sheet{data.imageWidth, data.imageHeight(), {}, {}};
    float largest = 0;
    for (int i = 0; i < batch.size(); ++i) {
        const auto pictureOf = [&](const std::vector<float>& points, int answer) {
            const auto first = points.begin() + std::ptrdiff_t{i} * data.size();
            return Sheet::Picture{
                {first, first + data.size()}, escapedHtml(data.classes[answer]), answer != batch.labels[i]};
        };
        sheet.columnHeadings.push_back(escapedHtml(data.classes[batch.labels[i]]));
        const std::vector<float>& original =
            originals.pictures.emplace_back(pictureOf(batch.points, trained.answers[i])).pixels;
        std::vector<float> shift = twins.pictures.emplace_back(pictureOf(trained.twins, trained.twinAnswers[i])).pixels;
        for (std::size_t k = 0; k < shift.size(); ++k) largest = std::max(largest, std::abs(shift[k] -= original[k]));
        differences.pictures.push_back({std::move(shift)});
    }
    differences.gain = gainFor(largest);
    differences.heading = "change ×" + labelText(differences.gain, 4);
    sheet.rows = {std::move(originals), std::move(twins), std::move(differences)};
    sheet.rows.resize(game.hasAdversary() ? 3 : 1);
    return sheet;
}

std::vector<Figure> drawTwins(const Scene& scene) {
    const Path& path = scene.path(scene.focus);
    const int round = std::min(scene.round, path.rounds() - (path.diverged() ? 1 : 0));
    const bool ofImages = scene.training().data.imageWidth > 0;
    Figure figure = ofImages ? Figure() : samplePlane(scene, scene.run, round);
    figure.round = scene.round;
    figure.title = scene.training().hasAdversary() ? "Samples and their twins" : "Samples";
    if (ofImages) {
        figure.x.name = "column";
        figure.y.name = "row";
        figure.sheet = std::make_shared<const Sheet>(round > 0 ? sheetOf(scene, round) : Sheet());
        figure.title += ", with the network’s answers";
    }
    if (round > 0) figure.title += fmt::format(" after round {}", round);
    return {std::move(figure)};
}

bool showsImages(const Setup& setup, const std::string& /*show*/) {
    return setup.problem->samples()->data.imageWidth > 0;
}

}  // namespace

View twinsView() {
    return {.name = "twins",
            .label = "Twins",
            .summary = "samples beside what the adversary has made of them",
            .needs = &Traits::hasSamples,
            .draw = drawTwins,
            .isWide = showsImages};
}

}  // namespace sodalab
