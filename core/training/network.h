#pragma once

#include "core/training/dataset.h"

namespace sodalab {

/// A convolution without padding. A dense layer is one whose input is a single pixel with many channels.
struct Layer {
    int width = 1;  // of its input
    int height = 1;
    int channels = 0;
    int kernel = 1;
    int stride = 1;
    int outputs = 0;        // channels
    std::size_t first = 0;  // of its weights in x: for each entry of a patch one for each output, then the biases

    int outWidth() const { return (width - kernel) / stride + 1; }
    int outHeight() const { return (height - kernel) / stride + 1; }
    int places() const { return outWidth() * outHeight(); }
    int fanIn() const { return kernel * kernel * channels; }
    std::size_t inputSize() const { return static_cast<std::size_t>(width) * height * channels; }
    std::size_t outputSize() const { return static_cast<std::size_t>(places()) * outputs; }
    std::size_t biases() const { return first + static_cast<std::size_t>(fanIn()) * outputs; }
};

/// A classifier's shape, with ELU after each layer but the last. Its weights are the player x.
/// Values lie sample by sample, then row by row, with the channels fastest.
struct Network {
    /// Three convolutions and a dense layer for images of 28 × 28 or more, and dense layers for anything else.
    Network(const Dataset& data, int channels, const std::vector<int>& hidden);

    bool isConvolutional() const { return padding > 0; }
    int classes() const { return layers.back().outputs; }
    std::size_t weightCount() const { return layers.back().biases() + classes(); }
    /// For one sample's forward pass.
    double multiplications() const;
    /// How many samples are worth passing at once: enough for the matrix products, and few enough for the cache.
    int samplesAtOnce() const;
    /// Uniform in ±√(3/fan-in), with the biases at 0.
    std::vector<float> initialWeights(std::uint64_t seed) const;
    /// "784 → 8 → 8 → 10", or the convolutions.
    std::string description() const;

    std::vector<Layer> layers;
    int padding = 0;  // zeros round the image, which the first layer's sides include
    std::vector<float> centres;
    std::vector<float> gains;
};

}  // namespace sodalab
