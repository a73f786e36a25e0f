#include "core/learner/algorithms.h"
#include "core/learner/learner.h"

namespace sodalab {
namespace {

/// Algorithm 3: K ascent steps answer each descent step.
class OnlineGdMax final : public Learner {
public:
    using Learner::Learner;

private:
    void ascend() override {
        for (int k = 0; k < options_.ascentSteps && hasAdversary(); ++k) {
            oracle_.gradientY(point_, slope_.y);
            stepY();
        }
        oracle_.gradient(point_, slope_);
    }

    int ascentsPerIteration() const override { return options_.ascentSteps; }
};

}  // namespace

std::unique_ptr<Learner> makeOnlineGdMax(Oracle& oracle, const LearnerOptions& options, const Point& start) {
    return std::make_unique<OnlineGdMax>(oracle, options, start);
}

}  // namespace sodalab
