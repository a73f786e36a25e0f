#pragma once

#include "core/formula/formula.h"
#include "core/metrics/survey.h"
#include "core/solver/objective.h"

namespace sodalab {

/// What a formula's form says of it, whatever its numbers.
struct Form {
    explicit Form(const Formula& formula);

    int degreeInX;  // as degreeIn counts them
    int degreeInY;
    int degree;
    bool kinksInX;
    bool kinksInY;
    bool kinksMove = false;  // one of them depends on both players
    bool changesWithRound;
};

/// How f bends in x, and −f in y. Up to two dimensions a grid can be searched, and samples alone are not trusted.
Bend bendInX(const Form& form, const Survey& survey, const Set& xSet);
Bend bendInY(const Form& form, const Survey& survey, const Set& ySet);

/// Σ a² over the terms a·s_t·x of f, where x has one coordinate and s_t is a randsign or a randn that stands nowhere
/// else. No learner's mean regret is then below that times T/w².
double surpriseOf(Formula formula);

}  // namespace sodalab
