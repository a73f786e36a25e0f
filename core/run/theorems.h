#pragma once

#include <string>
#include <vector>

#include "core/run/guarantee.h"
#include "core/run/run.h"

namespace sodalab {

enum class Verdict : std::uint8_t { Fails, Unknown, Holds };

struct Hypothesis {
    std::string text;
    Verdict verdict = Verdict::Unknown;
};

/// What a theorem bounds.
enum class Bounded : std::uint8_t { Slope, Ending, Regret, Iterations };

struct Theorem {
    int number = 0;  // in the paper; 8 is a lemma
    Bounded subject = Bounded::Regret;
    std::string claim;      // in words
    std::string statement;  // as a formula, in plain text with subscripts
    std::vector<Hypothesis> hypotheses;

    std::string name() const { return (number == 8 ? "Lemma " : "Theorem ") + std::to_string(number); }
    /// The worst of its hypotheses.
    Verdict verdict() const;
};

/// The paper's results about this learner. With no trace, what only a run can tell is Unknown.
std::vector<Theorem> theoremsFor(const Setup& setup, std::size_t learner, const Trace* trace = nullptr);
/// The one of them that bounds this.
Theorem theoremAbout(Bounded subject, const Run& run, std::size_t learner);
/// The number of the one on the regret or on the iterations, whether or not it covers the algorithm.
int theoremOn(Bounded subject, const Algorithm& algorithm);

/// What Theorem 4 gives after t rounds, or for SODA-SFO Theorem 14, whether or not the hypotheses hold. Undefined at
/// w = 1, for a baseline, if x has a set, without the variation, and if f is not strongly concave in y.
double regretFormula(const Run& run, std::size_t learner, int t);
/// The same while it is guaranteed, and undefined from then on. Tables print only this (ruling 16).
double regretBound(const Run& run, std::size_t learner, int t);
/// As regretFormula, for Theorem 5, or for SODA-SFO Theorem 16.
double iterationBound(const Run& run, std::size_t learner, int t);

/// 2/(L_y + μ), the largest η_y that Lemma 8 allows against an adversary. Not finite without curvature in y.
double largestAscentStep(const Constants& constants);
/// Whether Lemma 8 allows this η_y where the curvature in y is at most `curvatureY`.
bool isSmallAscentStep(const Constants& constants, double etaY, double curvatureY);

/// How long ℓ and μ hold at the points that the learner played (ruling 5). The trace must have its variation.
Guarantee curvatureGuarantee(const Setup& setup, const Trace& trace);

}  // namespace sodalab
