#include "core/training/network.h"
#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include "core/support/random.h"

namespace sodalab {

Network::Network(const Dataset& data, int channels, const std::vector<int>& hidden) {
    constexpr int smallestImage = 28;
    for (const Feature& feature : data.features) {
        centres.push_back(feature.centre);
        gains.push_back(1 / feature.scale);
    }
    const auto addDense = [&](int outputs) {
        layers.push_back(
            {1, 1, layers.empty() ? data.size() : static_cast<int>(layers.back().outputSize()), 1, 1, outputs});
    };
    const auto addConvolution = [&](int kernel, int stride) {
        const Layer last = layers.back();
        layers.push_back({last.outWidth(), last.outHeight(), last.outputs, kernel, stride, 2 * channels});
    };
    if (data.imageWidth >= smallestImage && data.imageHeight() >= smallestImage) {
        padding = 3;
        layers.push_back({data.imageWidth + 2 * padding, data.imageHeight() + 2 * padding, 1, 8, 2, channels});
        addConvolution(6, 2);
        addConvolution(5, 1);
    } else {
        std::ranges::for_each(hidden, addDense);
    }
    addDense(static_cast<int>(data.classes.size()));
    for (std::size_t i = 1; i < layers.size(); ++i) layers[i].first = layers[i - 1].biases() + layers[i - 1].outputs;
}

double Network::multiplications() const {
    double count = 0;
    for (const Layer& layer : layers) count += static_cast<double>(layer.outputSize()) * layer.fanIn();
    return count;
}

int Network::samplesAtOnce() const {
    return static_cast<int>(std::clamp(1e6 / multiplications(), 8.0, 1024.0));
}

std::vector<float> Network::initialWeights(std::uint64_t seed) const {
    std::vector<float> weights(weightCount());
    for (const Layer& layer : layers) {
        const double reach = std::sqrt(3.0 / layer.fanIn());
        for (std::size_t i = layer.first; i < layer.biases(); ++i)
            weights[i] = static_cast<float>(
                reach * (2 * uniformDraws({seed, Purpose::Weights, 0, 0, static_cast<std::int64_t>(i)})[0] - 1));
    }
    return weights;
}

std::string Network::description() const {
    std::string text = isConvolutional() ? "Convolutions" : "Dense " + std::to_string(centres.size());
    for (const Layer& layer : layers)
        text += fmt::format("{}{}", isConvolutional() && layer.first == 0 ? " " : " → ", layer.outputs);
    return text;
}

}  // namespace sodalab
