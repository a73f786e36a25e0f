#pragma once

#include "core/run/setup.h"
#include "core/run/stability.h"

namespace sodalab {

/// The stationary points of F_{t,w} at the run's window, and each learner's spectrum at each.
struct EquilibriaTable {
    struct Row {
        Equilibrium point;
        std::vector<Spectrum> spectra;
    };

    /// The scenario has a formula. Throws InputError.
    EquilibriaTable(const Scenario& scenario, std::optional<int> round, const Job& job);

    std::string json() const;

    std::vector<std::string> names;
    std::vector<Row> rows;
    int t = 1;
};

}  // namespace sodalab
