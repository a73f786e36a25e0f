#pragma once

#include <string>
#include <vector>

#include "core/run/run.h"

namespace sodalab {

enum class Verdict : std::uint8_t { Fails, Unknown, Holds };

struct Hypothesis {
    std::string text;
    Verdict verdict = Verdict::Unknown;
};

struct Theorem {
    int number = 0;  // in the paper; 8 is a lemma
    std::string claim;
    std::vector<Hypothesis> hypotheses;

    std::string name() const { return (number == 8 ? "Lemma " : "Theorem ") + std::to_string(number); }
    /// The worst of its hypotheses.
    Verdict verdict() const;
};

/// The paper's results about this learner. With no path, what only a run can tell is Unknown.
std::vector<Theorem> theoremsFor(const Setup& setup, std::size_t learner, const Path* path = nullptr);
/// The one behind regretBound, or behind iterationBound.
Theorem regretTheorem(const Run& run, std::size_t learner);
Theorem iterationTheorem(const Run& run, std::size_t learner);

/// The bounds after t rounds. Undefined at w = 1, for a baseline, without the variation, and if f is not strongly
/// concave in y. Theorem 4, or for SODA-SFO Theorem 14, which bounds the mean (ruling 16).
double regretBound(const Run& run, std::size_t learner, int t);
/// Theorem 5, or for SODA-SFO Theorem 16.
double iterationBound(const Run& run, std::size_t learner, int t);

/// 2/(L_y + μ), the largest η_y that Lemma 8 allows against an adversary. Not finite without curvature in y.
double largestAscentStep(const Constants& constants);

}  // namespace sodalab
