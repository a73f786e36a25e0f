#pragma once

#include <QThreadPool>
#include <cstdint>
#include <functional>

namespace sodalab {

/// How soon a thread's work is wanted. Both give way to the GUI thread.
enum class Urgency : std::uint8_t { Soon, WhenIdle };

/// Lowers the calling thread's priority for good, and that of the threads which it starts.
void giveWay(Urgency urgency);

/// A background thread with one job running and one waiting. A new job takes the waiting one's place.
class Worker {
public:
    explicit Worker(Urgency urgency = Urgency::Soon);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker() { pool_.clear(); }

    void post(std::function<void()> job);
    void waitUntilIdle() { pool_.waitForDone(); }

private:
    Urgency urgency_;
    QThreadPool pool_;
};

}  // namespace sodalab
