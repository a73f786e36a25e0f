#include "core/training/training_game.h"
#include <fmt/core.h>
#include "core/support/numbers.h"

namespace sodalab {

std::string TrainingGame::description() const {
    const auto count = [](std::size_t number) { return withThousands(std::to_string(number)); };
    const std::string kind =
        data.imageWidth > 0 ? fmt::format("images of {} × {}", data.imageWidth, data.imageHeight())
                            : fmt::format("samples of {} {}", data.size(), data.size() == 1 ? "feature" : "features");
    return fmt::format("{} {} in {} classes\n{}; {} weights",
                       data.recipe != nullptr ? "Drawn" : count(data.training.labels.size()), kind, data.classes.size(),
                       network.description(), count(network.weightCount()));
}

}  // namespace sodalab
