#include "core/learner/algorithms.h"
#include "core/learner/learner.h"

namespace sodalab {
namespace {

/// Algorithm 1. As printed, y ascends at the new x; the proof moves both players at once (ruling 8).
class Soda final : public Learner {
public:
    using Learner::Learner;

private:
    void ascend() override {
        if (hasAdversary()) {
            if (!options_.simultaneous) oracle_.gradientY(point_, slope_.y);
            stepY();
        }
        oracle_.gradient(point_, slope_);
    }
};

}  // namespace

std::unique_ptr<Learner> makeSoda(Oracle& oracle, const LearnerOptions& options, const Point& start) {
    return std::make_unique<Soda>(oracle, options, start);
}

}  // namespace sodalab
