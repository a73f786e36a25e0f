#pragma once

#include "core/support/vec2.h"
#include "core/training/network_crew.h"
#include "core/training/training_game.h"

namespace sodalab {

/// How a network does on some samples.
struct Marks {
    double loss = 0;  // the mean cross-entropy
    double accuracy = 0;
    std::vector<int> answers;
};

Marks marksOf(NetworkCrew& crew, std::span<const float> weights, const Batch& batch);

/// The samples after an L2 attack: 20 steps of radius/8 up the loss, each projected onto the ball and the data's box.
Batch attacked(NetworkCrew& crew, const Dataset& data, std::span<const float> weights, Batch batch, double radius);

/// Undefined where no sample is held out, and the second also without a radius.
struct HeldOutAccuracy {
    double clean = undefined;
    double attacked = undefined;
};

/// The attack costs 40 passes a sample, so it meets only so many.
constexpr int samplesAttacked = 1000;

HeldOutAccuracy testNetwork(const TrainingGame& game, std::span<const float> weights, std::optional<double> radius,
                            const Job& job);

}  // namespace sodalab
