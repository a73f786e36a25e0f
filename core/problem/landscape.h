#pragma once

#include <mutex>
#include "core/metrics/played_curvature.h"
#include "core/metrics/survey.h"
#include "core/metrics/variation.h"
#include "core/problem/problem.h"
#include "core/rule/rule_oracle.h"
#include "core/stability/equilibria.h"

namespace sodalab {

/// A line or a plane in a player's space: the point (u, v) of a plot is origin + u·axes[0] + v·axes[1].
struct Slice {
    std::vector<double> origin;
    std::array<std::vector<double>, 2> axes;
};

/// Points of a plot. In a game in the plane, they are the player's own coordinates.
struct SlicePoints {
    const Slice& slice;
    std::span<const Vec2> points;
};

/// F and Φ through one window, where they can be evaluated at any point. Immutable, so threads share it.
class Landscape {
public:
    virtual ~Landscape() = default;
    virtual int window() const = 0;

    // As in Problem.
    virtual std::unique_ptr<Player> player(const LearnerPlan& plan, Path& path, const Job& job) const = 0;
    virtual void replay(const LearnerPlan& plan, const Path& path, int t, const IterateSink& visit,
                        const Job& job) const = 0;
    virtual std::vector<Score> scores(const Path& path, SlopeMeasure measure, const Job& job) const = 0;

    /// It refers to the landscape and to both sets.
    virtual std::unique_ptr<RuleOracle> oracle(const Set& xSet, const Set& ySet, const Job& job) const = 0;

    /// Why f_t or its gradient has no value at the point; "" if both have one.
    virtual std::string whyUndefined(int t, std::span<const double> x, std::span<const double> y) const = 0;

    // As in variation.h and played_curvature.h.
    virtual std::vector<Variation> variationOverRange(Effort effort, const Job& job) const = 0;
    virtual std::vector<Variation> variationWithPlayed(std::span<const Variation> overRange, const Path& path,
                                                       const Job& job) const = 0;
    virtual std::vector<PlayedCurvature> curvatureAlong(const Path& path, std::span<const Score> scores,
                                                        const Job& job) const = 0;

    // For pictures of round t.
    /// ‖∇Φ‖² at each iterate.
    virtual std::vector<double> envelopeSlopes(int t, std::span<const Iterate> iterates, SlopeMeasure measure,
                                               const Job& job) const = 0;
    /// F at each pair of points.
    virtual std::vector<double> values(int t, SlicePoints x, SlicePoints y, const Job& job) const = 0;
    /// F's slopes there, along each slice's first axis.
    virtual std::vector<Vec2> slopes(int t, SlicePoints x, SlicePoints y, const Job& job) const = 0;
    virtual std::vector<double> envelope(int t, SlicePoints x, const Job& job) const = 0;
    /// The first two coordinates of y*.
    virtual std::vector<Vec2> ridge(int t, SlicePoints x, const Job& job) const = 0;
    /// f_i(x, y*(x)), for each of these rounds i.
    virtual std::vector<std::vector<double>> alongRidge(int t, SlicePoints x, std::span<const int> rounds,
                                                        const Job& job) const = 0;
    /// So many points a side give a picture of Φ in good time.
    virtual int sideOfPictures() const = 0;

    /// The last ones found are kept, since a sweep or a drag asks for the same again and again.
    std::shared_ptr<const Equilibria> equilibria(const Set& xSet, const Set& ySet, int t, Thoroughness thoroughness,
                                                 const Job& job) const;

private:
    mutable std::mutex mutex_;
    mutable std::array<std::pair<int, std::shared_ptr<const Equilibria>>, 2>
        lastFound_;  // by thoroughness, with their round
};

/// The dear parts of a formula game, which edits of the learners leave alone.
struct CompiledGame {
    std::shared_ptr<const Formula> formula;
    Survey survey;
    double secondsForSurvey = 0;
    std::size_t numbersInRound = 0;  // of its tables
    std::function<std::shared_ptr<const Landscape>(int window, const Job&)> through;
};

/// The fast path, for a formula with no array and up to two dimensions a side. X is free or a box.
CompiledGame compileInPlane(const Formula& formula, const Set& xSet, const Set& ySet, int rounds, std::uint64_t seed,
                            const Job& job);
CompiledGame compileVectors(const Formula& formula, const Set& xSet, const Set& ySet, int rounds, std::uint64_t seed,
                            const Job& job);

}  // namespace sodalab
