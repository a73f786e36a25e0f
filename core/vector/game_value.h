#pragma once

#include "core/vector/reply.h"

namespace sodalab {

/// A game's two sides as the classical measures search them: over a set, or a free player's range.
struct Opponents {
    Opponents(const Form& form, const Survey& survey, const Set& ofX, const Set& ofY)
        : xSet(ofX.searched()),
          ySet(ofY.searched()),
          inX(bendInX(form, survey, ofX)),
          inY(bendInY(form, survey, ofY)),
          replyIsUnique(survey.mu > 0) {}

    Set xSet;
    Set ySet;
    Bend inX;
    Bend inY;
    bool replyIsUnique;  // that of y
};

/// Finds min_x max_y F_{t,w}: by a linear program for a bilinear game, by extragradient steps for another that is
/// smooth and convex-concave, and else by one search within another. One for each thread.
class GameValue {
public:
    GameValue(const VectorWindow& window, const Opponents& opponents, const Job& job);

    /// Undefined if no method reached it. The last answer is tried first.
    double at(int t);

private:
    std::optional<Coordinates> saddle();
    double byNestedSearch();

    const Opponents& opponents_;
    Probe probe_;
    Reply reply_;
    Minimiser outer_;
    Coordinates last_;
    bool hasFailed_ = false;  // the next rounds would take as long to fail
};

}  // namespace sodalab
