#include "core/sweep/tuning.h"

#include <tuple>
#include "core/run/theorems.h"
#include "core/support/limits.h"
#include "core/support/numbers.h"

namespace sodalab {
namespace {

class Search {
public:
    Search(LearnerPlan plan, double largestEtaY, Job job)
        : plan_(std::move(plan)), largestEtaY_(largestEtaY), job_(std::move(job)) {}

    /// Empty if a round is capped or diverges, or the calls pass `most`.
    std::optional<std::int64_t> callsWith(StepSizes steps, std::int64_t most) const {
        LearnerPlan plan = plan_;
        plan.options.etaX = steps.x;
        plan.options.etaY = steps.y;
        Course course(std::move(plan));
        course.play(limits::rounds, {job_.stop}, {.endsAtCap = true, .mostGradientCalls = most});
        const Path& path = course.path();
        if (path.givenUp || path.worst() != Status::Converged) return std::nullopt;
        return path.gradientCalls;
    }

    /// Tries centre·factor^(i, j) for i and j from −below to above, the nearest first.
    void tryAround(StepSizes centre, double factor, int below, int above) {
        const bool withY = plan_.problem->traits.hasAdversary;
        std::vector<StepSizes> fresh;
        for (int ring = 0; ring <= std::max(below, above); ++ring) {
            for (int i = -below; i <= above; ++i) {
                for (int j = withY ? -below : 0; j <= (withY ? above : 0); ++j) {
                    if (std::max(std::abs(i), std::abs(j)) != ring) continue;
                    const StepSizes steps{roundedTo(centre.x * std::pow(factor, i), 3),
                                          std::min(roundedTo(centre.y * std::pow(factor, j), 3), largestEtaY_)};
                    if (tried_.insert({steps.x, steps.y}).second) fresh.push_back(steps);
                }
            }
        }
        parallelRanges(static_cast<int>(fresh.size()), 1, job_, [&](int index, int /*last*/) { offer(fresh[index]); });
    }

    /// A run is given up only when it is strictly worse than one that has finished, so the winner does not depend on
    /// which finishes first.
    void offer(StepSizes steps) {
        const std::optional<std::int64_t> calls = callsWith(steps, fewest_);
        const std::lock_guard lock(mutex_);
        if (!calls || (best && std::tuple(fewest_.load(), best->x, best->y) <= std::tuple(*calls, steps.x, steps.y)))
            return;
        best = steps;
        fewest_ = *calls;
    }

    std::int64_t fewest() const { return fewest_; }

    std::optional<StepSizes> best;

private:
    LearnerPlan plan_;
    double largestEtaY_;
    Job job_;
    std::set<std::pair<double, double>> tried_;
    std::mutex mutex_;
    std::atomic<std::int64_t> fewest_ = Patience().mostGradientCalls;
};

/// Lemma 8's limit, to three digits.
double largestEtaY(const Constants& constants) {
    const double exact = largestAscentStep(constants);
    if (!constants.hasAdversary || !std::isfinite(exact)) return infinity;
    return roundedTo(exact, 3) <= exact * (1 + 1e-12) ? roundedTo(exact, 3) : roundedTo(0.994 * exact, 3);
}

}  // namespace

std::optional<Tuned> tuneSteps(const Setup& setup, std::size_t learner, const Job& job) {
    const LearnerPlan& plan = setup.plans[learner];
    if (plan.options.steps > 0 || !setup.traits().hasConstants) return std::nullopt;
    const double largest = largestEtaY(setup.constants());
    Search search(plan, largest, job);
    const StepSizes present{plan.options.etaX, plan.options.etaY};
    const std::optional<std::int64_t> before = search.callsWith(present, Patience().mostGradientCalls);
    if (before && present.y <= largest) search.offer(present);
    search.tryAround(setup.problem->autoSteps(*plan.algorithm), std::sqrt(2.0), 16, 12);
    for (const double factor : {1.15, 1.05, 1.02}) {
        if (search.best) search.tryAround(*search.best, factor, 3, 3);
    }
    if (!search.best) return std::nullopt;
    return Tuned{*search.best, search.fewest(), before};
}

}  // namespace sodalab
