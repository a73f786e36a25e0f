#include "core/measures/measure.h"
#include "core/run/stability.h"

namespace sodalab {

/// All are of the game as it is in the last round.
void addStability(Measures& all, const Traits& traits) {
    if (!traits.measuresStability) return;
    const auto atEnd = [](double (*value)(const LearnerPlan&, const Path&, const Job&)) {
        return [value](const LearnerRun& of) {
            return of.path().diverged() ? undefined : value(of.run.setup->plans[of.learner], of.path(), of.job);
        };
    };
    all.push_back({.key = "spectral_radius",
                   .label = "spectral radius",
                   .form = Measure::Form::Balance,
                   .isOfStability = true,
                   .total =
                       [](const LearnerRun& of) {
                           return spectrumNearStart(of.run.setup->plans[of.learner], of.run.setup->rounds,
                                                    Thoroughness::Full, of.job)
                               .radius();
                       },
                   .edge = 1});
    all.push_back({.key = "distance",
                   .label = "last distance to an equilibrium",
                   .isOfStability = true,
                   .total = atEnd([](const LearnerPlan& plan, const Path& path, const Job& job) {
                       const auto found =
                           equilibriaOf(*plan.problem, plan.options.window, path.rounds(), Thoroughness::Full, job);
                       return distanceToNearest(*found, path.x.whole(path.rounds()), path.y.whole(path.rounds()));
                   })});
    all.push_back({.key = "gradient_norm",
                   .label = "last gradient's norm",
                   .isOfStability = true,
                   .total = atEnd([](const LearnerPlan& plan, const Path& path, const Job& job) {
                       return GradientNorm(plan, job)(path.rounds(), path.x.whole(path.rounds()),
                                                      path.y.whole(path.rounds()));
                   })});
}

}  // namespace sodalab
