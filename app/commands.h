#pragma once

#include <optional>
#include <string>
#include <vector>

namespace sodalab {

/// One function for each command, each in a file of its own. Bad input is thrown as InputError.

struct ScenarioArgument {
    std::string name;
    std::vector<std::string> assignments;
    std::optional<int> step;
};

struct RunArguments {
    ScenarioArgument scenario;
    std::string folder;
    std::string csv;
    std::string json;
    std::string steps;
    int threads = 0;
};

/// What plot and animate share.
struct PageArguments {
    ScenarioArgument scenario;
    std::string views;
    std::string file;
    std::string size;
    std::optional<double> dpi;
    std::optional<double> fontPoints;
    std::string theme = "light";
};

struct PlotArguments {
    PageArguments page;
    std::optional<int> round;
    std::optional<int> iteration;
};

struct AnimateArguments {
    PageArguments page;
    std::optional<int> firstRound;
    std::optional<int> lastRound;
    std::optional<double> seconds;
    std::optional<double> framesPerSecond;
};

struct SweepArguments {
    PageArguments page;  // its file is --plot's
    std::vector<std::string> vary;
    std::string seeds;
    std::string measure;
    std::string show;
    std::string csv;
    std::string shard;
    int threads = 0;
};

struct EquilibriaArguments {
    ScenarioArgument scenario;
    std::optional<int> round;
    std::string json;
};

struct TuneArguments {
    ScenarioArgument scenario;
    std::string file;
    std::string measure;
    int threads = 0;
};

struct HandoutArguments {
    ScenarioArgument scenario;
    std::string file;
};

struct EvalArguments {
    std::string formula;
    std::vector<std::string> bindings;
};

void runCommand(const RunArguments& arguments);
void plotCommand(const PlotArguments& arguments);
void animateCommand(const AnimateArguments& arguments);
void handoutCommand(const HandoutArguments& arguments);
void sweepCommand(const SweepArguments& arguments);
void equilibriaCommand(const EquilibriaArguments& arguments);
void tuneCommand(const TuneArguments& arguments);
void checkCommand(const ScenarioArgument& scenario);
void evalCommand(const EvalArguments& arguments);
void listCommand();
void windowCommand(const ScenarioArgument& scenario, bool presenting);

}  // namespace sodalab
