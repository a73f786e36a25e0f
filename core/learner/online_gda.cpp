#include "core/learner/algorithms.h"
#include "core/learner/learner.h"
#include "core/learner/options.h"
#include "core/learner/oracle.h"

namespace sodalab {
namespace {

/// z ← S(z, g(z)), where S is the simultaneous projected step.
class OnlineGda final : public Learner {
public:
    using Learner::Learner;

private:
    void ascend() override {
        stepY();
        oracle_.gradient(point_, slope_);
    }
};

}  // namespace

std::unique_ptr<Learner> makeOnlineGda(Oracle& oracle, const LearnerOptions& options, const Point& start) {
    return std::make_unique<OnlineGda>(oracle, options, start);
}

}  // namespace sodalab
