#include "core/learner/algorithms.h"
#include "core/learner/learner.h"

namespace sodalab {
namespace {

/// Algorithm 2: both players step along one noisy estimate, which is tested before each iteration.
class SodaSfo final : public Learner {
public:
    using Learner::Learner;

    double threshold() const override {
        const double window = options_.window;
        return options_.delta * options_.delta / (3 * window * window);
    }

private:
    bool open() override {
        oracle_.slideEstimate(point_, slope_);
        return true;
    }

    void ascend() override {
        stepY();
        oracle_.redrawEstimate(point_, iterations(), slope_);
    }

    int openingCalls() const override { return hasAdversary() ? 2 : 1; }
    double gapWeight() const override { return 2; }
};

}  // namespace

std::unique_ptr<Learner> makeSodaSfo(Oracle& oracle, const LearnerOptions& options, const Point& start) {
    return std::make_unique<SodaSfo>(oracle, options, start);
}

}  // namespace sodalab
