#include "core/stability/spectrum.h"

#include "core/solver/dense.h"

namespace sodalab {
namespace {

/// One iteration, as a function of x, y and the memory that the rule changes.
class IterationMap {
public:
    IterationMap(const RuleProgram& program, RuleOracle& oracle, const LearnerOptions& options,
                 const StepSchedules& schedules, const Equilibrium& point, int t, const Job& job)
        : learner_(program, oracle, options, schedules, {options.window, {NoiseKind::Gaussian, 0, 1, 1, 1}, job.stop}),
          machine_(learner_.machine) {
        learner_.start(point.x, point.y, t);
        learner_.beginRound(t);
        for (const Place place : program.state) {
            const bool isIdleY = place == program[Cell::Y] && point.y.empty();
            if (isIdleY || std::ranges::count(program.steady, place) > 0) continue;
            for (double& entry : machine_[place]) entries_.push_back(&entry);
        }
    }

    Coordinates state() const {
        return Coordinates::NullaryExpr(std::ssize(entries_), [&](Eigen::Index k) { return *entries_[k]; });
    }

    Coordinates operator()(const Coordinates& from, double count) {
        for (Eigen::Index k = 0; k < from.size(); ++k) *entries_[k] = from[k];
        machine_[Cell::Iteration] = machine_[Cell::Count] = count;
        machine_.run(RuleProgram::test);
        machine_.run(RuleProgram::iteration);
        return state();
    }

private:
    RuleLearner learner_;
    RuleMachine& machine_;

    std::vector<double*> entries_;
};

/// Empty if the differences disagree at every step tried: forwards with backwards, or short with long.
std::optional<Coordinates> columnOf(IterationMap& map, const Coordinates& rest, Eigen::Index k, double length,
                                    double count) {
    const Coordinates here = map(rest, count);
    for (int power = -10; power >= -26; power -= 4) {
        const double h = std::ldexp(1.0, power + std::ilogb(length));
        const auto change = [&](double step) {
            return Coordinates((map(rest + step * Coordinates::Unit(rest.size(), k), count) - here) / step);
        };
        const std::array<Coordinates, 4> slopes = {change(h), change(-h), change(2 * h), change(-2 * h)};
        const Coordinates near = (slopes[0] + slopes[1]) / 2;
        const Coordinates far = (slopes[2] + slopes[3]) / 2;
        const Coordinates corner = 2 * (slopes[0] - slopes[1]) - (slopes[2] - slopes[3]);
        const double tolerance = 1e-6 * std::max(1.0, near.norm());
        if ((near - far).norm() <= tolerance && corner.norm() <= tolerance) return (4 * near - far) / 3;
    }
    return std::nullopt;
}

std::optional<Matrix> jacobianOf(IterationMap& map, const Coordinates& rest, double length, double count) {
    Matrix jacobian(rest.size(), rest.size());
    for (Eigen::Index k = 0; k < rest.size(); ++k) {
        const auto column = columnOf(map, rest, k, length, count);
        if (!column) return std::nullopt;
        jacobian.col(k) = *column;
    }
    return jacobian;
}

}  // namespace

Spectrum spectrumOf(const RuleProgram& program, RuleOracle& oracle, const LearnerOptions& options,
                    const StepSchedules& schedules, const Equilibrium& point, int t, double length, const Job& job) {
    constexpr Eigen::Index mostNumbers = 1000;
    constexpr int longestWait = 5000;
    constexpr double late = 1e6;  // a count at which a rule is past what it does only at first
    if (schedules.changeInRound()) return {.reason = "its steps depend on k or count"};
    IterationMap map(program, oracle, options, schedules, point, t, job);
    Coordinates rest = map.state();
    if (rest.size() > mostNumbers) return {.reason = "with its memory it has more than 1,000 numbers"};

    // The point is held while the memory comes to rest.
    const Eigen::Index held = std::ssize(point.x) + std::ssize(point.y);
    rest.head(held) << asCoordinates(point.x), asCoordinates(point.y);
    const Eigen::Index kept = rest.size() - held;
    const double size = std::max(length, rest.head(held).norm());
    for (int i = 0; i < longestWait; ++i) {
        const Coordinates memory = map(rest, late).tail(kept);
        const double change = (memory - rest.tail(kept)).norm();
        rest.tail(kept) = memory;
        if (!(change > 1e-13 * std::max(size, memory.norm()))) break;
    }
    const Coordinates next = map(rest, late);
    const bool rests = (next - rest).norm() <= 1e-8 * std::max(size, rest.norm());
    const std::optional<Matrix> jacobian = rests ? jacobianOf(map, rest, length, late) : std::nullopt;
    if (program.countsIterations) {
        const Coordinates nudged = rest + 1e-3 * length * Coordinates::LinSpaced(rest.size(), 1, 2);
        for (const double count : {2.0, 3.0, 10.0, 1001.0}) {
            if (next.allFinite() && map(nudged, count) != map(nudged, late))
                return {.reason = "its iteration depends on k or count"};
        }
    }
    if (!next.allFinite()) return {.reason = "its iteration is undefined there"};
    if (!rests) return {.reason = "it does not rest there"};
    if (!jacobian) return {.reason = "its iteration has no derivative there"};
    Spectrum spectrum{eigenvaluesOf(*jacobian)};
    if (spectrum.eigenvalues.empty()) spectrum.reason = "its eigenvalues were not found";
    return spectrum;
}

}  // namespace sodalab
