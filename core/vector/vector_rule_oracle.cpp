#include "core/vector/vector_rule_oracle.h"

#include "core/tape/array_runner.h"

namespace sodalab {
namespace {

class VectorRuleOracle final : public RuleOracle {
public:
    VectorRuleOracle(const VectorWindow& window, const Set& xSet, const Set& ySet, const Job& job)
        : xSet_(xSet),
          ySet_(ySet),
          mean_(window.game().program(), window.tables(job)),
          single_(window.game().program(), window.game().singleRounds(job)) {}

    void setRound(int t) override { mean_.setRound(t); }

    void gradient(In x, In y, int i, Out inX, Out inY) override {
        if (i > 0) single_.setRound(i);
        ArrayRunner& runner = i > 0 ? single_ : mean_;
        const VectorGame::Pass pass = inX.empty() ? VectorGame::SlopeY : VectorGame::Learner;
        runner.setX(x);
        runner.setY(y);
        runner.run(pass);
        std::copy_n(runner.output(pass, 0).begin(), inX.size(), inX.begin());
        std::copy_n(runner.output(pass, inX.empty() ? 0 : 1).begin(), inY.size(), inY.begin());
        if (!inX.empty() && !std::isfinite(runner.output(pass, 2)[0])) inX[0] = undefined;
    }

    void hessianTimes(In x, In y, In direction, Out product) override {
        mean_.setX(x);
        mean_.setY(y);
        mean_.setDirection(direction);
        mean_.run(VectorGame::Curvature);
        std::ranges::copy(mean_.output(VectorGame::Curvature, 0), product.begin());
        std::copy_n(mean_.output(VectorGame::Curvature, 1).begin(), product.size() - x.size(),
                    product.subspan(x.size()).begin());
    }

    void project(bool ofX, Out point) const override { (ofX ? xSet_ : ySet_).projectInPlace(point); }

private:
    const Set& xSet_;
    const Set& ySet_;
    ArrayRunner mean_;
    ArrayRunner single_;
};

}  // namespace

std::unique_ptr<RuleOracle> vectorRuleOracle(const VectorWindow& window, const Set& xSet, const Set& ySet,
                                             const Job& job) {
    return std::make_unique<VectorRuleOracle>(window, xSet, ySet, job);
}

}  // namespace sodalab
