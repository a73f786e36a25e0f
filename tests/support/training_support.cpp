#include "tests/support/training_support.h"

#include <random>
#include "core/scenario/edit.h"
#include "core/scenario/input_files.h"
#include "core/scenario/reader.h"
#include "core/support/files.h"

namespace sodalab::test {

Scenario trainingOf(const std::vector<std::string>& assignments) {
    Scenario scenario = parseScenario(R"(format = 1
        training = { data = "thin-gap", hidden = [8, 8], batch = 20, gamma = 2, attack_radius = 0.3 }
        run = { rounds = 100, window = 10, delta = 0.2, max_inner = 20 }
        learner = [{ eta_x = 0.2, eta_y = 0.1 }])",
                                      "test");
    for (const std::string& assignment : assignments) applyAssignment(scenario, assignment);
    loadData(scenario);
    return scenario;
}

std::string idxBytes(const std::vector<std::uint32_t>& sides, const std::string& values) {
    std::string bytes = {0, 0, 8, static_cast<char>(sides.size())};
    for (const std::uint32_t side : sides) {
        for (const unsigned shift : {24U, 16U, 8U, 0U}) bytes += static_cast<char>(side >> shift);
    }
    return bytes + values;
}

void writeImageFolder(const std::filesystem::path& folder, std::uint32_t count) {
    std::mt19937 random(1);
    std::string pixels;
    std::string labels;
    for (std::uint32_t i = 0; i < count; ++i) {
        labels += static_cast<char>(i % 3);
        for (unsigned k = 0; k < 28 * 28; ++k)
            pixels += static_cast<char>(k / 28 == 4 + 9 * (i % 3) ? 255 : random() % 100);
    }
    std::filesystem::create_directories(folder);
    writeFile(folder / "train-images-idx3-ubyte", idxBytes({count, 28, 28}, pixels));
    writeFile(folder / "train-labels-idx1-ubyte", idxBytes({count}, labels));
}

}  // namespace sodalab::test
