#pragma once

#include <cstddef>

/// Past these sizes an input is refused at once, with the limit's name.
namespace sodalab::limits {

constexpr std::size_t formulaCharacters = 20'000;
constexpr int nesting = 200;
constexpr std::size_t ruleLines = 200;
constexpr std::size_t ruleNames = 32;
constexpr std::size_t loopNesting = 4;
constexpr double loopPasses = 100'000;
constexpr std::size_t methods = 32;
constexpr std::size_t methodParameters = 32;
constexpr int dimensions = 100;
constexpr int arrayEntries = 100'000;
constexpr std::size_t scenarioBytes = 50'000'000;
constexpr std::size_t dataBytes = 200'000'000;
constexpr int rounds = 1'000'000;
constexpr std::size_t learners = 16;
constexpr std::size_t sweepRuns = 1'000'000;
constexpr std::size_t pinsDrawn = 6;
constexpr std::size_t features = 65'536;
constexpr std::size_t classes = 256;
constexpr std::size_t hiddenLayers = 16;
constexpr int frames = 10'000;
constexpr int pictureSide = 16'384;
constexpr double traceBytes = 4e9;

}  // namespace sodalab::limits
