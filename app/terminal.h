#pragma once

#include <functional>
#include <ostream>
#include <string>
#include <thread>
#include <vector>

#include "core/support/parallel.h"

namespace sodalab {

void printWarnings(const std::vector<std::string>& warnings);

/// Aligned columns on standard output. The first `textColumns` are set left, the rest right.
void printTable(const std::vector<std::vector<std::string>>& rows, std::size_t textColumns);

/// Writes a file atomically, or to standard output for "-".
void writeOutput(const std::string& target, const std::function<void(std::ostream&)>& write);

/// While it lives, shows a long job's progress on standard error, if that is a terminal.
class ProgressLine {
public:
    /// `besideOutput`: results are printed meanwhile, so the line is left out if they go to a terminal too.
    explicit ProgressLine(int threads = 0, bool besideOutput = false);

    const Job& job() const { return job_; }

private:
    Progress progress_;
    Job job_;
    std::jthread reporter_;
};

}  // namespace sodalab
