#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include "core/scenario/scenario.h"

namespace sodalab {

/// Reads the data file, if there is one that is not loaded yet. From then on the scenario needs no disk.
void loadData(Scenario& scenario);

/// The scenario with the columns that its formulas read held as values, so that it needs no other file.
Scenario withDataInside(const Scenario& scenario);

/// Maps each path of data that a step or a pin sets.
void forEachDataPath(Scenario& scenario, const std::function<std::filesystem::path(const std::filesystem::path&)>& map);

/// The files that a run rests on, which no output may replace.
class InputFiles {
public:
    /// A file, or a folder for the IDX files in it. An empty path is passed over.
    void add(const std::filesystem::path& path);
    /// Its data, and that of its pins, of its steps and of their pins.
    void addDataOf(Scenario scenario);

    /// Throws InputError if the target is one of them, under any name.
    void refuseAsTarget(const std::filesystem::path& target) const;

private:
    std::set<std::filesystem::path> paths_;
};

}  // namespace sodalab
