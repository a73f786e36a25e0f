#include "core/scenario/binding.h"
#include "core/scenario/reader.h"
#include "core/scenario/writer.h"
#include "core/support/text.h"
#include "tests/fuzz/fuzz.h"

namespace sodalab::fuzz {

void tryInput(std::string_view bytes) {
    const auto text = decodeText(bytes);
    if (!text) return;
    // Under this folder no relative path exists, and the harness itself loads no data file.
    const std::filesystem::path folder = "/nonexistent";
    Scenario scenario = parseScenario(*text, "scenario", folder);
    if (!scenario.data.file.empty()) return;
    scenario.trains() ? bindTraining(scenario) : bindGame(scenario);
    withoutRefusal([&] {
        const std::string saved = tomlOf(scenario);
        const Scenario reopened = parseScenario(saved, "saved");
        require(reopened.game == scenario.game && reopened.run == scenario.run && reopened.data == scenario.data &&
                    reopened.learners == scenario.learners && reopened.parameters == scenario.parameters &&
                    reopened.methods == scenario.methods && reopened.notes == scenario.notes,
                "a saved scenario opens the same");
    });
}

}  // namespace sodalab::fuzz
