#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace sodalab {

struct MethodParameter {
    std::string name;
    double value = 0;
    std::optional<double> min{};  // of its slider
    std::optional<double> max{};

    bool operator==(const MethodParameter&) const = default;
};

/// A [method.NAME] table.
struct MethodSpec {
    std::string name;
    std::string title{};
    std::string summary{};
    std::string source{};
    std::string family{};
    bool hasStopTest = false;
    bool needsSimplices = false;
    std::vector<MethodParameter> parameters{};
    std::string start{};
    std::string eachRound{};
    std::string rule{};
    std::string autoX{};  // its "auto" steps, as formulas in SODA's; empty for those themselves
    std::string autoY{};

    bool operator==(const MethodSpec&) const = default;
};

/// The three texts of a method that are programs, in the order in which they first run.
struct RuleText {
    const char* key;
    std::string MethodSpec::*text;
};
inline constexpr std::array<RuleText, 3> ruleTexts = {
    {{"start", &MethodSpec::start}, {"each_round", &MethodSpec::eachRound}, {"rule", &MethodSpec::rule}}};

}  // namespace sodalab
