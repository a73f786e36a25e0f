#include "ui/session/worker.h"

#include <QThread>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace sodalab {

void giveWay(Urgency urgency) {
#ifdef Q_OS_LINUX
    // Qt's priorities have no effect under Linux's usual scheduler, where each thread has its own nice value instead.
    const int ofProcess = getpriority(PRIO_PROCESS, getpid());
    setpriority(PRIO_PROCESS, gettid(), ofProcess + (urgency == Urgency::Soon ? 2 : 14));
#else
    QThread::currentThread()->setPriority(urgency == Urgency::Soon ? QThread::LowPriority : QThread::LowestPriority);
#endif
}

Worker::Worker(Urgency urgency) : urgency_(urgency) {
    pool_.setMaxThreadCount(1);
    pool_.setExpiryTimeout(-1);
}

void Worker::post(std::function<void()> job) {
    pool_.clear();
    pool_.start([urgency = urgency_, job = std::move(job)] {
        giveWay(urgency);
        job();
    });
}

}  // namespace sodalab
