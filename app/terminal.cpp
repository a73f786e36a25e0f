#include "app/terminal.h"

#include <fmt/core.h>
#include "core/scenario/codec.h"
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <iostream>
#include <mutex>

#include "core/support/files.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

namespace sodalab {

void printWarnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) std::cerr << "sodalab: warning: " << warning << '\n';
}

void printTable(const std::vector<std::vector<std::string>>& rows, std::size_t textColumns) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const auto& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], toCodePoints(row[i]).size());
    }
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string padding(widths[i] - toCodePoints(row[i]).size(), ' ');
            line += (i < textColumns ? row[i] + padding : padding + row[i]) + "  ";
        }
        std::cout << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
    }
}

void writeOutput(const std::string& target, const std::function<void(std::ostream&)>& write) {
    if (target == "-") return write(std::cout);
    std::cout.flush();  // the target may be /dev/stdout
    writeFile(target, write);
}

ProgressLine::ProgressLine(int threads, bool besideOutput) : job_{{}, threads, &progress_} {
    if (isatty(fileno(stderr)) == 0 || (besideOutput && isatty(fileno(stdout)) != 0)) return;
    reporter_ = std::jthread([this](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any timer;
        bool shown = false;
        while (!timer.wait_for(lock, stop, std::chrono::milliseconds(400), [&] { return stop.stop_requested(); })) {
            const std::optional<double> left = progress_.secondsLeft();
            std::cerr << fmt::format("\r\x1B[K{} {}%{} (Ctrl-C stops)", progress_.task.load(), progress_.percent(),
                                     left ? ", about " + durationText(*left) + " left" : "");
            shown = true;
        }
        if (shown) std::cerr << "\r\x1B[K";
    });
}

}  // namespace sodalab
