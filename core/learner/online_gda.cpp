#include "core/learner/algorithms.h"
#include "core/learner/learner.h"
#include "core/learner/options.h"
#include "core/learner/oracle.h"

namespace sodalab {

/// z ← S(z, g(z)), where S is the simultaneous projected step: the shared loop with nothing added.
std::unique_ptr<Learner> makeOnlineGda(Oracle& oracle, const LearnerOptions& options, const Point& start) {
    return std::make_unique<Learner>(oracle, options, start);
}

}  // namespace sodalab
