#pragma once

#include <map>

#include "core/sweep/sweep_plan.h"

namespace sodalab {

/// The warnings of a sweep's runs: each once, with the number of runs that gave it and the first of them.
class WarningTally {
public:
    /// Once for each finished run, in any order.
    void add(std::size_t run, const std::vector<Outcome>& outcomes);
    /// One that every run gave in the same words stays in those words.
    std::vector<std::string> texts(const SweepPlan& plan) const;

private:
    struct Entry {
        std::size_t firstRun = 0;
        std::size_t place = 0;  // among the warnings of that run
        std::string text;
        std::size_t runs = 0;
        bool varies = false;
    };

    std::map<std::string, Entry> byTopic_;
    std::size_t runs_ = 0;
};

}  // namespace sodalab
