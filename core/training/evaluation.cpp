#include "core/training/evaluation.h"

#include "core/training/network_pass.h"

namespace sodalab {

Marks marksOf(NetworkCrew& crew, std::span<const float> weights, const Batch& batch) {
    const std::vector<float> all = crew.logits(weights, batch.points);
    Marks marks;
    for (int i = 0; i < batch.size(); ++i) {
        const std::size_t classes = all.size() / batch.labels.size();
        const auto logits = std::span(all).subspan(i * classes, classes);
        marks.answers.push_back(static_cast<int>(std::ranges::max_element(logits) - logits.begin()));
        marks.loss += logSumExp(logits) - logits[batch.labels[i]];
        marks.accuracy += marks.answers.back() == batch.labels[i] ? 1 : 0;
    }
    marks.loss /= batch.size();
    marks.accuracy /= batch.size();
    return marks;
}

Batch attacked(NetworkCrew& crew, const Dataset& data, std::span<const float> weights, Batch batch, double radius) {
    constexpr int steps = 20;
    const std::vector<float> originals = batch.points;
    std::vector<float> slopes(originals.size());
    const std::size_t size = data.features.size();
    const auto climb = [&](std::size_t first) {
        const auto norm = [&](auto term) {
            double squares = 0;
            for (std::size_t k = first; k < first + size; ++k) squares += term(k) * term(k);
            return std::sqrt(squares);
        };
        const double steepness = norm([&](std::size_t k) -> double { return slopes[k]; });
        if (!(steepness > 0)) return;
        const auto shift = [&, step = radius / 8 / steepness](std::size_t k) {
            return batch.points[k] - originals[k] + step * slopes[k];
        };
        const double shrink = std::min(1.0, radius / norm(shift));
        for (std::size_t k = first; k < first + size; ++k) {
            const Feature& feature = data.features[k - first];
            batch.points[k] =
                static_cast<float>(std::clamp<double>(originals[k] + shrink * shift(k), feature.low, feature.high));
        }
    };
    crew.share(firstNumbers(batch.labels.size()), [&](NetworkPass& pass, std::span<const int> few, int /*share*/) {
        for (int step = 0; step < steps; ++step) {
            pass.forward(weights.data(), batch.points.data(), few);
            pass.backward(batch.labels.data(), nullptr, slopes.data());
            for (const int sample : few) climb(sample * size);
        }
    });
    return batch;
}

HeldOutAccuracy testNetwork(const TrainingGame& game, std::span<const float> weights, std::optional<double> radius,
                            const Job& job) {
    if (game.stream.heldOutCount() == 0) return {};
    NetworkCrew crew(game.network, job);
    HeldOutAccuracy result{marksOf(crew, weights, game.stream.heldOut(std::numeric_limits<int>::max())).accuracy};
    if (radius)
        result.attacked =
            marksOf(crew, weights, attacked(crew, game.data, weights, game.stream.heldOut(samplesAttacked), *radius))
                .accuracy;
    return result;
}

}  // namespace sodalab
