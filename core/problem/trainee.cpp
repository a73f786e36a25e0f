#include "core/problem/trainee.h"

#include <fmt/core.h>

#include "core/learner/learner.h"
#include "core/problem/rule_player.h"
#include "core/problem/scheduled.h"
#include "core/solver/dense.h"

namespace sodalab {
namespace {

class FastTrainee final : public Trainee {
public:
    FastTrainee(const LearnerPlan& plan, TrainingOracle& oracle, const Point& point, const Memory* memory)
        : plan_(plan), oracle_(oracle), learner_(plan.algorithm->method, oracle, plan.options, point) {
        if (memory != nullptr && learner_.memory() != nullptr) *learner_.memory() = memory->ofFastPath;
    }

    void beginRound(int t, std::int64_t before) override {
        if (oracle_.hasAdversary()) {
            const auto ofRound = [&](auto& y) { return y.segment(oracle_.placeOf(t), oracle_.roundSize()); };
            ofRound(learner_.y()) = ofRound(oracle_.originals());
            if (auto* memory = learner_.memory()) ofRound(memory->y).setZero();
        }
        sodalab::beginRound(learner_, plan_, round_ = t, before_ = before);
    }

    void iterate() override { sodalab::iterate(learner_, plan_, round_, before_); }
    std::optional<Status> status() const override { return learner_.status(); }
    StopValue stopValue() const override { return learner_.stopValue(); }
    int iterations() const override { return learner_.iterations(); }
    std::int64_t gradientCalls() const override { return learner_.gradientCalls(); }
    const Point& point() override { return learner_.point(); }
    Memory memory() override { return {learner_.memory() != nullptr ? *learner_.memory() : Point(), {}}; }

private:
    const LearnerPlan& plan_;
    TrainingOracle& oracle_;
    Learner<TrainingOracle> learner_;
    int round_ = 0;
    std::int64_t before_ = 0;
};

/// A rule computes in double precision, and the network in single.
class RuleTrainee final : public Trainee, RuleOracle {
public:
    RuleTrainee(const LearnerPlan& plan, TrainingOracle& oracle, const Point& point, const Memory* memory,
                const Job& job)
        : plan_(plan),
          oracle_(oracle),
          at_(point),
          slope_(point),
          learner_(*plan.rule.program, *this, plan.options, plan.schedules, machineOptionsOf(plan, job)) {
        if (memory != nullptr) learner_.restore(memory->ofRule);
    }

    /// New samples get the memory that `start` gives them, in each name that has y's shape.
    void beginRound(int t, std::int64_t /*before*/) override {
        Coordinates x = t == 1 ? Coordinates(at_.x.cast<double>()) : Coordinates(asCoordinates(learner_.x()));
        Coordinates y = asCoordinates(learner_.y());
        const Eigen::Index first = oracle_.placeOf(t);
        const Eigen::Index count = oracle_.hasAdversary() ? oracle_.roundSize() : 0;
        if (count > 0) y.segment(first, count) = oracle_.originals().segment(first, count).cast<double>();
        if (t == 1) {
            if (count > 0) project(false, entriesOf(y));  // the places that no sample has yet
            learner_.start(entriesOf(x), entriesOf(y));
        } else if (count > 0) {
            std::vector<double> state = learner_.state();
            learner_.start(entriesOf(x), entriesOf(y), t);
            auto kept = state.begin();
            for (const Place place : plan_.rule.program->state) {
                if (kept != state.begin() && place.size == learner_.y().size())
                    std::copy_n(learner_.machine[place].begin() + first, count, kept + first);
                kept += static_cast<std::ptrdiff_t>(place.size);
            }
            learner_.restore(state);
            learner_.machine.calls = 0;
        }
        learner_.beginRound(t);
    }

    void iterate() override { learner_.iterate(); }
    std::optional<Status> status() const override { return learner_.status(); }
    StopValue stopValue() const override { return learner_.stopValue(); }
    int iterations() const override { return learner_.iterations(); }
    std::int64_t gradientCalls() const override { return learner_.gradientCalls(); }
    std::string whyDiverged() const override { return learner_.whyDiverged(); }
    Memory memory() override { return {{}, learner_.state()}; }
    const Point& point() override { return learner_.status() ? placed(learner_.x(), learner_.y()) : at_; }

private:
    const Point& placed(In x, In y) {
        at_.x = asCoordinates(x).cast<float>();
        if (oracle_.hasAdversary()) at_.y = asCoordinates(y).cast<float>();
        return at_;
    }

    void setRound(int t) override { round_ = t; }

    void gradient(In x, In y, int i, Out inX, Out inY) override {
        if (i > 0 && i <= round_ - plan_.options.window)
            throw InputError(fmt::format("method.{}", plan_.algorithm->key),
                             fmt::format("in round {}, the gradient of f_{} is asked for, and a network keeps only the "
                                         "samples of its window; ask for rounds after t - w",
                                         round_, i));
        oracle_.gradientOf(i, placed(x, y), inX.empty() ? nullptr : &slope_.x, inY.empty() ? nullptr : &slope_.y);
        std::copy_n(slope_.x.begin(), inX.size(), inX.begin());
        std::copy_n(slope_.y.begin(), inY.size(), inY.begin());
    }

    void hessianTimes(In /*x*/, In /*y*/, In /*direction*/, Out /*product*/) override {
        throw std::logic_error("a rule for a network is compiled without Hessians");
    }

    void project(bool /*ofX*/, Out point) const override {
        const Set& ofOne = plan_.problem->ySet;
        for (; !point.empty(); point = point.subspan(ofOne.dimensions()))
            ofOne.projectInPlace(point.first(ofOne.dimensions()));
    }

    const LearnerPlan& plan_;
    TrainingOracle& oracle_;
    Point at_;
    Point slope_;
    int round_ = 0;
    RuleLearner learner_;
};

}  // namespace

std::unique_ptr<Trainee> traineeFor(const LearnerPlan& plan, TrainingOracle& oracle, const Trainee::Point& point,
                                    const Trainee::Memory* memory, const Job& job) {
    if (plan.rule.program) return std::make_unique<RuleTrainee>(plan, oracle, point, memory, job);
    return std::make_unique<FastTrainee>(plan, oracle, point, memory);
}

}  // namespace sodalab
