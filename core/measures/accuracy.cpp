#include "core/measures/measure.h"
#include "core/problem/training_notes.h"
#include "core/training/evaluation.h"

namespace sodalab {

/// A classifier's share of right answers: on each batch before it learns it, and on held-out samples at the end.
void addAccuracy(Measures& all, const Traits& traits) {
    if (!traits.hasSamples) return;
    const auto alongTheWay = [](const LearnerRun& of, int t) {
        return trainingIn(of.path()).rounds[t - 1]->averageAccuracy;
    };
    const auto heldOut = [](double HeldOutAccuracy::*share) {
        return [share](const LearnerRun& of) {
            return of.trace().isFinished ? trainingIn(of.path()).heldOut.*share : undefined;
        };
    };
    constexpr auto form = Measure::Form::Accuracy;
    all.push_back(
        running({.key = "accuracy", .label = "accuracy", .form = form, .inRound = alongTheWay, .heading = "accuracy"}));
    all.push_back({.key = "test_accuracy",
                   .label = "test accuracy",
                   .form = form,
                   .total = heldOut(&HeldOutAccuracy::clean),
                   .heading = "test accuracy"});
    all.push_back({.key = "attacked_accuracy",
                   .label = "attacked accuracy",
                   .form = form,
                   .isFilled = traits.hasAttack,
                   .cure = "give training.attack_radius",
                   .total = heldOut(&HeldOutAccuracy::attacked),
                   .heading = "attacked"});
}

}  // namespace sodalab
