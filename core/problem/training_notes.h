#pragma once

#include "core/problem/path.h"
#include "core/training/evaluation.h"

namespace sodalab {

/// What measures and pictures need of a round of training, as it ended.
struct TrainedRound {
    double accuracy = 0;         // on its batch, before that was learnt
    double averageAccuracy = 0;  // of the rounds so far
    double loss = 0;
    double rAvg = 0;
    /// By iteration, from 0. They are kept, since a replay would cost as much as the round.
    std::vector<double> stopValues;
    std::vector<float> weights;  // only for points in the plane
    /// The first samples of the window, which have climbed longest, as the adversary has left them.
    std::vector<float> twins;
    std::vector<int> answers;  // for images: the network's to each original, and to each twin
    std::vector<int> twinAnswers;
};

/// The most samples that a round keeps the twins of.
inline int twinsKept(const Dataset& data) {
    return data.imageWidth > 0 ? 12 : std::clamp(4000 / data.size(), 1, 400);
}

struct Checkpoint;

/// A network's Path::notes.
struct TrainingNotes {
    std::vector<std::shared_ptr<const TrainedRound>> rounds;
    std::shared_ptr<const Checkpoint> checkpoint;  // to go on from
    HeldOutAccuracy heldOut;
};

inline const TrainingNotes& trainingIn(const Path& path) {
    return std::any_cast<const TrainingNotes&>(path.notes);
}

}  // namespace sodalab
