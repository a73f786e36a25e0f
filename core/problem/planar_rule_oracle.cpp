#include "core/problem/planar_landscape.h"
#include "core/tape/point_runner.h"

namespace sodalab {
namespace {

class PlanarRuleOracle final : public RuleOracle {
public:
    PlanarRuleOracle(const WindowedGame& windowed, const Set& xSet, const Set& ySet, const Job& job)
        : game_(windowed.game()),
          tables_(windowed.tables(job)),
          xSet_(xSet),
          ySet_(ySet),
          mean_(game_.tape(Game::Program::Learner), tables_) {}

    void setRound(int t) override {
        mean_.setRound(round_ = t);
        if (curvature_) curvature_->setRound(t);
    }

    void gradient(In x, In y, int i, Out inX, Out inY) override {
        if (i > 0 && !single_) single_.emplace(game_.tape(Game::Program::Learner), game_.singleRounds());
        if (i > 0) single_->setRound(i);
        PointRunner& runner = i > 0 ? *single_ : mean_;
        const std::size_t pass = inX.empty() ? 0 : 1;
        runner.run(pass, firstTwo(x), firstTwo(y));
        for (std::size_t k = 0; k < inX.size(); ++k) inX[k] = runner.output(pass, k);
        for (std::size_t k = 0; k < inY.size(); ++k) inY[k] = runner.output(pass, 2 * pass + k);
        if (pass == 1 && !std::isfinite(runner.output(pass, 4))) inX[0] = undefined;
    }

    void hessianTimes(In x, In y, In direction, Out product) override {
        if (!curvature_) curvature_.emplace(game_.tape(Game::Program::Curvature), tables_).setRound(round_);
        curvature_->run(0, firstTwo(x), firstTwo(y));
        const auto variable = [&](std::size_t k) { return k < x.size() ? k : 2 + k - x.size(); };
        for (std::size_t row = 0; row < product.size(); ++row) {
            product[row] = 0;
            for (std::size_t column = 0; column < direction.size(); ++column) {
                const std::size_t low = std::min(variable(row), variable(column));
                const std::size_t high = std::max(variable(row), variable(column));
                // After F comes the upper triangle, row by row.
                if (direction[column] != 0)
                    product[row] += direction[column] * curvature_->output(0, 1 + low * (7 - low) / 2 + high);
            }
        }
    }

    void project(bool ofX, Out point) const override {
        const Set& set = ofX ? xSet_ : ySet_;
        if (!set.isDisc()) return set.projectInPlace(point);
        std::ranges::copy(set.project(firstTwo(point)), point.begin());
    }

    Line line() override {
        if (!mean_.isNative() || xSet_.dimensions() > 1 || ySet_.dimensions() > 1) return {};
        return {&mean_, xSet_.bounds().front(), ySet_.bounds().empty() ? Interval() : ySet_.bounds().front()};
    }

private:
    const Game& game_;
    WindowTables tables_;
    const Set& xSet_;
    const Set& ySet_;
    PointRunner mean_;
    std::optional<PointRunner> single_;
    std::optional<PointRunner> curvature_;
    int round_ = 1;
};

}  // namespace

std::unique_ptr<RuleOracle> PlanarLandscape::oracle(const Set& xSet, const Set& ySet, const Job& job) const {
    return std::make_unique<PlanarRuleOracle>(windowed_, xSet, ySet, job);
}

}  // namespace sodalab
