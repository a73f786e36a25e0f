#include "core/learner/algorithms.h"
#include "core/learner/learner.h"
#include "core/learner/options.h"
#include "core/learner/oracle.h"

namespace sodalab {
namespace {

/// z ← S(z, g(S(z, g(z)))): a trial step, then the real one along the gradient found there.
class Extragradient final : public Learner {
public:
    using Learner::Learner;

    const Point* lookAhead() const override { return iterations() > 0 ? &trial_ : nullptr; }

private:
    void aim() override {
        trial_.x = point_.x - options_.etaX * slope_.x;
        trial_.y = point_.y + options_.etaY * slope_.y;
        oracle_.project(trial_.y);
        oracle_.gradient(trial_, slope_);
    }

    int gradientsPerStep() const override { return 2; }

    Point trial_;
};

}  // namespace

std::unique_ptr<Learner> makeExtragradient(Oracle& oracle, const LearnerOptions& options, const Point& start) {
    return std::make_unique<Extragradient>(oracle, options, start);
}

}  // namespace sodalab
