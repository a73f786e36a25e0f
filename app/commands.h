#pragma once

#include <optional>
#include <string>
#include <vector>

/// One function for each command, each in a file of its own. Bad input is thrown as InputError.
namespace sodalab {

struct ScenarioArgument {
    std::string name;
    std::vector<std::string> assignments;
};

struct RunArguments {
    ScenarioArgument scenario;
    std::string folder;
    std::string csv;
    std::string json;
    std::string steps;
    int threads = 0;
};

struct PlotArguments {
    ScenarioArgument scenario;
    std::string views;
    std::string file;
    std::optional<int> round;
    std::string size;
    std::optional<double> dpi;
    std::optional<double> fontPoints;
    std::string theme = "light";
};

struct EvalArguments {
    std::string formula;
    std::vector<std::string> bindings;
};

void runCommand(const RunArguments& arguments);
void plotCommand(const PlotArguments& arguments);
void checkCommand(const ScenarioArgument& scenario);
void evalCommand(const EvalArguments& arguments);
void listCommand();
void windowCommand(const ScenarioArgument& scenario);

}  // namespace sodalab
