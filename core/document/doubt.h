#pragma once

#include "core/scenario/scenario.h"
#include "core/support/error.h"

namespace sodalab {

/// Input that can be read in several ways, and the part of a scenario that it stands in.
struct Doubt {
    InputError error;  // with the readings
    std::optional<std::size_t> step{};
    std::optional<std::size_t> pin{};  // of that step, or else of the scenario
};

/// The first doubt in the scenario, its pins or its steps. Loads the data. Throws any other InputError of the scenario
/// or its pins, and leaves those of the steps to checkLesson.
std::optional<Doubt> firstDoubt(Scenario& scenario);

/// Writes one of the doubt's readings into the place where the doubt stands.
void settle(Scenario& scenario, const Doubt& doubt, const Interpretation& reading);

/// With some reading taken for each doubt. It tells what does not depend on them, such as the number of rounds, and is
/// never run. Throws InputError if no reading makes the scenario valid.
Scenario anyReadingOf(Scenario scenario);

/// Whether it is a training on a table as release 0.1 exported it: with the table inside, every default and step
/// written out, and no `units`, which later releases write beside such a table.
bool isTrainingOfFirstRelease(const Scenario& scenario);

/// Release 0.1 guessed where it was in doubt, and had other defaults. This makes a scenario say what that release did.
void readAsFirstRelease(Scenario& scenario);

}  // namespace sodalab
