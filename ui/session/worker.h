#pragma once

#include <QThreadPool>
#include <functional>

namespace sodalab {

/// A background thread with one job running and one waiting. A new job takes the waiting one's place.
class Worker {
public:
    Worker() {
        pool_.setMaxThreadCount(1);
        pool_.setExpiryTimeout(-1);
    }
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker() { pool_.clear(); }

    void post(std::function<void()> job) {
        pool_.clear();
        pool_.start(std::move(job));
    }
    void waitUntilIdle() { pool_.waitForDone(); }

private:
    QThreadPool pool_;
};

}  // namespace sodalab
