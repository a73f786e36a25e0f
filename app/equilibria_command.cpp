#include <fmt/core.h>
#include <iostream>

#include "app/commands.h"
#include "app/input.h"
#include "app/terminal.h"
#include "core/measures/equilibria_table.h"
#include "core/problem/kinds.h"
#include "core/support/numbers.h"

namespace sodalab {

void equilibriaCommand(const EquilibriaArguments& arguments) {
    const OpenedScenario input = openInput(arguments.scenario);
    if (const Traits traits = traitsOf(input.scenario); !traits.hasLandscape)
        throw InputError(
            arguments.scenario.name,
            fmt::format("the equilibria of {} cannot be searched for; name a game with a formula", traits.phrase));
    checkTargets({arguments.json}, input);
    const EquilibriaTable table(input.scenario, arguments.round, ProgressLine().job());
    if (table.rows.size() == mostEquilibria)
        printWarnings({"the list ends after 200 points; there may be a whole line of them"});
    if (!arguments.json.empty()) writeOutput(arguments.json, [&](std::ostream& out) { out << table.json(); });
    if (arguments.json == "-") return;
    if (table.rows.empty())
        return static_cast<void>(std::cout << "No stationary point was found inside the ranges in round " << table.t
                                           << ".\n");

    std::vector<std::vector<std::string>> rows = {{"kind", "x", "y"}};
    rows[0].insert(rows[0].end(), table.names.begin(), table.names.end());
    std::set<std::string> reasons;
    for (const auto& [point, spectra] : table.rows) {
        rows.push_back(
            {std::string(nameOf(point.kind)), roundedText(point.x), point.y.empty() ? "–" : roundedText(point.y)});
        for (std::size_t i = 0; i < spectra.size(); ++i) {
            rows.back().push_back(roundedText(spectra[i].radius(), 7));
            if (!spectra[i].reason.empty())
                reasons.insert(fmt::format("No radius for {}: {}.\n", table.names[i], spectra[i].reason));
        }
    }
    printTable(rows, 1);
    std::cout << fmt::format(
        "In round {}. Under a learner stands its spectral radius: below 1, the point attracts it.\n", table.t);
    for (const std::string& reason : reasons) std::cout << reason;
}

}  // namespace sodalab
