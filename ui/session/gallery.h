#pragma once

#include "core/scenario/scenario.h"

namespace sodalab {

struct Shelf {
    std::string heading;
    std::vector<std::string> names;
};

/// The scenarios and lessons built into the program.
const std::vector<Shelf>& galleryShelves();
const std::vector<std::string>& galleryNames();

/// The one that the window opens with.
constexpr const char* openingGame = "wave";
/// And the one that Train opens with.
constexpr const char* openingTraining = "thin-gap";

/// With its data loaded.
Scenario galleryScenario(const std::string& name);

}  // namespace sodalab
