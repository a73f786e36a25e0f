#include "core/measures/equilibria_table.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace sodalab {

EquilibriaTable::EquilibriaTable(const Scenario& scenario, std::optional<int> round, const Job& job) {
    const auto setup = prepare(scenario, job);
    names = setup->names;
    t = round.value_or(setup->rounds);
    if (t < 1 || t > setup->rounds)
        throw InputError("--round", fmt::format("the run has no round {}; write one from 1 to {}", t, setup->rounds));
    Scenario shared = scenario;  // whose window is the run's, even if each learner has its own
    shared.learners = {LearnerSpec()};
    const auto problem =
        setup->problem->landscape(scenario.run.window) ? setup->problem : prepare(shared, job, setup.get())->problem;
    const auto found = equilibriaOf(*problem, scenario.run.window, t, Thoroughness::Full, job);
    for (const Equilibrium& point : *found) {
        Row& row = rows.emplace_back(Row{point, {}});
        for (const LearnerPlan& plan : setup->plans) row.spectra.push_back(spectrumAt(plan, point, t, job));
    }
}

std::string EquilibriaTable::json() const {
    using Tree = nlohmann::ordered_json;
    Tree points = Tree::array();
    for (const auto& [point, spectra] : rows) {
        Tree learners = Tree::array();
        for (std::size_t i = 0; i < spectra.size(); ++i) {
            Tree pairs;
            for (const std::complex<double> value : spectra[i].eigenvalues)
                pairs.push_back({value.real(), value.imag()});
            learners.push_back({{"name", names[i]},
                                {"eigenvalues", pairs},
                                {"spectral_radius", spectra[i].radius()},
                                {"reason", pairs.is_null() ? Tree(spectra[i].reason) : Tree()}});
        }
        points.push_back({{"x", point.x}, {"y", point.y}, {"kind", nameOf(point.kind)}, {"learners", learners}});
    }
    return Tree{{"points", points}}.dump(2, ' ', false, Tree::error_handler_t::replace) + "\n";
}

}  // namespace sodalab
