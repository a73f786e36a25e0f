#include "app/interruption.h"
#include <atomic>
#include <chrono>
#include <csignal>

namespace sodalab {
namespace {

std::atomic<bool> interrupted = false;

/// A handler may do no more than this. A second signal ends the process.
void note(int number) {
    interrupted = true;
    std::signal(number, SIG_DFL);
}

}  // namespace

Interruption::Interruption()
    : watcher_([this](const std::stop_token& over) {
          while (!over.stop_requested() && !interrupted) std::this_thread::sleep_for(std::chrono::milliseconds(10));
          if (interrupted) source_.request_stop();
      }) {
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, note);
}

Interruption::~Interruption() {
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, SIG_DFL);
}

}  // namespace sodalab
