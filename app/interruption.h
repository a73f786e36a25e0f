#pragma once

#include <stop_token>
#include <thread>

namespace sodalab {

/// While it lives, Ctrl-C and SIGTERM stop a job in place of the process, so that its drafts are cleared away.
class Interruption {
public:
    Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

    std::stop_token token() const { return source_.get_token(); }

private:
    std::stop_source source_;
    std::jthread watcher_;
};

}  // namespace sodalab
