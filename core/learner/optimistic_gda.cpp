#include "core/learner/algorithms.h"
#include "core/learner/learner.h"
#include "core/learner/options.h"
#include "core/learner/oracle.h"

namespace sodalab {
namespace {

/// z ← S(z, 2g(z) − the last iteration's g). That g carries over from round to round: with one step in each round,
/// the method would otherwise be plain descent-ascent.
class OptimisticGda final : public Learner {
public:
    using Learner::Learner;

    Point* memory() override { return &last_; }

private:
    void aim() override {
        if (round() == 1 && iterations() == 1) last_ = slope_;
        std::swap(last_, slope_);
        slope_.x = 2 * last_.x - slope_.x;
        slope_.y = 2 * last_.y - slope_.y;
    }

    Point last_ = point_;
};

}  // namespace

std::unique_ptr<Learner> makeOptimisticGda(Oracle& oracle, const LearnerOptions& options, const Point& start) {
    return std::make_unique<OptimisticGda>(oracle, options, start);
}

}  // namespace sodalab
