#pragma once

#include <QThreadPool>
#include <cstdint>
#include <functional>

namespace sodalab {

/// How soon a thread's work is wanted. Both give way to the GUI thread.
enum class Urgency : std::uint8_t { Soon, WhenIdle };

/// Lowers the calling thread's priority for good, and that of the threads which it starts.
void giveWay(Urgency urgency);

/// From any thread: has the context's own thread do this next, unless the context is gone by then.
inline void later(QObject* context, std::function<void()> action) {
    QMetaObject::invokeMethod(context, std::move(action), Qt::QueuedConnection);
}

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
