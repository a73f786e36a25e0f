#pragma once

#include <mutex>

#include "core/metrics/scores.h"
#include "core/support/points.h"
#include "core/vector/vector_game.h"

namespace sodalab {

/// The classical measures after one round. One that was not asked for, or that no solver reached, is undefined.
struct Classical {
    double dualityGap = undefined;
    double regretX = undefined;
    double regretY = undefined;
    double neRegret = undefined;
    double dynamicNeRegret = undefined;
};

/// How much of them is measured.
enum class Depth : std::uint8_t {
    None,
    Gap,     // the duality gap alone, which is the cheapest
    Totals,  // the last round alone
    All,
};

constexpr bool covers(Depth have, Depth wanted) {
    return have == wanted || have == Depth::All || wanted == Depth::None;
}

struct ClassicalTrace {
    std::vector<Classical> rounds;
    Depth depth = Depth::None;
    std::string whyEmpty;  // of some or all of its cells; "" if none is
};

/// Scores paths by the classical measures. It compiles the game when it is first asked, and keeps the game's values,
/// which all learners share. Threads may share it.
class Referee {
public:
    Referee(std::shared_ptr<const Formula> formula, Survey survey, Set xSet, Set ySet, int rounds, std::uint64_t seed);

    /// Why this game has no such measures; "" if it has.
    std::string whyNot() const;
    /// Of the points played in the rounds that have scores.
    ClassicalTrace measure(const Points& x, const Points& y, std::span<const Score> scores, Depth depth,
                           const Job& job) const;

private:
    /// min_x max_y of each f_t, and of each sum f_1 + … + f_t.
    struct Values {
        std::vector<double> single;
        std::vector<double> summed;
        Depth depth = Depth::None;
    };

    std::shared_ptr<const VectorGame> game(const Job& job) const;
    std::shared_ptr<const Values> values(Depth depth, const Job& job) const;

    std::shared_ptr<const Formula> formula_;
    Survey survey_;
    Set xSet_;
    Set ySet_;
    int rounds_;
    std::uint64_t seed_;
    mutable std::mutex mutex_;  // held only to read or write these two, so that a job can always be cancelled
    mutable std::shared_ptr<const VectorGame> game_;
    mutable std::shared_ptr<const Values> values_;
};

}  // namespace sodalab
