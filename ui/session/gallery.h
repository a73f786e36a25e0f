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

/// The one that shows the whole dashboard.
constexpr const char* openingGame = "wave";
/// And the one that Train opens with.
constexpr const char* openingTraining = "thin-gap";

/// With its data loaded.
Scenario galleryScenario(const std::string& name);

/// The lessons of the first shelf, in their order.
const std::vector<std::string>& courseNames();
/// Its title, without reading the rest.
const std::string& galleryTitle(const std::string& name);
/// The lesson that follows this one in the course; "" if there is none.
std::string nextInCourse(const Scenario& lesson);

/// That of the first screen, and that which New game starts from.
Scenario firstScenario();
Scenario blankGame();

/// A gallery entry's title and notes are about its own game. This removes them, and leaves a user's own words alone.
void dropShippedWords(Scenario& scenario);

}  // namespace sodalab
