#include "core/measures/measure.h"

namespace sodalab {

/// The local regret with its terms, and the variation and the bound that go with it (rulings 2, 3 and 16).
void addRegret(Measures& all, const Traits& traits) {
    const auto score = [](double Score::*part) {
        return [part](const LearnerRun& of, int t) { return of.score(t).*part; };
    };
    // Regret ≲ T(δ² + σ²/w)/w².
    const auto powers = [](double ofRounds) {
        return std::map<std::string, double>{{"window", -2}, {"delta", 2}, {"rounds", ofRounds}, {"sigma", 2}};
    };
    const bool exact = traits.hasLandscape;
    all.push_back({.key = "loss", .inRound = score(&Score::loss)});
    all.push_back({.key = "phi", .isFilled = exact, .inRound = score(&Score::phi)});
    all.push_back({.key = "grad_phi_sq", .isFilled = exact, .inRound = score(&Score::gradPhiSquared)});
    all.push_back(running({.key = "regret",
                           .label = "regret",
                           .isFilled = exact,
                           .inRound = score(&Score::regret),
                           .heading = "regret",
                           .rank = 0,
                           .powers = powers(1)}));
    all.push_back(running({.key = "r_avg",
                           .label = "proxy R_avg",
                           .inRound = score(&Score::rAvg),
                           .heading = "r_avg",
                           .powers = powers(0)}));
    for (const auto& [player, side] :
         {std::pair<std::string, double Variation::*>("x", &Variation::x), {"y", &Variation::y}}) {
        const auto sum = [part = side](const LearnerRun& of, int t) {
            return of.trace().variation ? of.trace().variation->sums[t - 1].*part : undefined;
        };
        all.push_back(running({.key = "v_" + player,
                               .label = "variation V_" + player,
                               .isFilled = exact,
                               .needsVariation = true,
                               .inRound = sum,
                               .heading = "v_" + player}));
    }
    const auto bound = [](const LearnerRun& of, int t) { return regretBound(of.run, of.learner, t); };
    all.push_back(running({.key = "regret_bound",
                           .label = "bound on the regret",
                           .isFilled = traits.hasConstants,
                           .needsVariation = true,
                           .inRound = bound,
                           .heading = "bound",
                           .rank = 0,
                           .powers = powers(1)}));
}

}  // namespace sodalab
