// Qt is not built with the thread sanitizer, which so cannot see its locks, and would report every job that is handed
// to a thread or back. Suppressing those reports would hide real races in the same code. Instead, the linker sends
// four of Qt 6.4's functions through here, and each tells the sanitizer just the order that Qt guarantees.
#include <sanitizer/tsan_interface.h>
#include <QObject>
#include <QThreadPool>
#include <utility>

#define INVOKE "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv"
#define START "_ZN11QThreadPool5startESt8functionIFvvEEi"
#define WAIT "_ZN11QThreadPool11waitForDoneEi"
#define DESTROY "_ZN11QThreadPoolD1Ev"

namespace sodalab::handovers {

using Slot = QtPrivate::QSlotObjectBase;

bool qtInvoke(QObject* receiver, Slot* call, Qt::ConnectionType type, void* result) asm("__real_" INVOKE);
bool invoke(QObject* receiver, Slot* call, Qt::ConnectionType type, void* result) asm("__wrap_" INVOKE);
void start(QThreadPool* pool, std::function<void()> job, int priority) asm("__wrap_" START);
bool qtWait(QThreadPool* pool, int patience) asm("__real_" WAIT);
bool wait(QThreadPool* pool, int patience) asm("__wrap_" WAIT);
void qtDestroy(QThreadPool* pool) asm("__real_" DESTROY);
void destroy(QThreadPool* pool) asm("__wrap_" DESTROY);

/// A queued call runs, or is dropped, after it was posted.
class Posted : public Slot {
public:
    explicit Posted(Slot* call) : Slot(perform), call_(call) { __tsan_release(this); }

private:
    static void perform(int operation, Slot* self, QObject* receiver, void** arguments, bool* /*equal*/) {
        __tsan_acquire(self);
        auto* posted = static_cast<Posted*>(self);
        if (operation == Operation::Call) posted->call_->call(receiver, arguments);
        if (operation != Operation::Destroy) return __tsan_release(self);  // the poster may be the last to let go
        posted->call_->destroyIfLastRef();
        delete posted;
    }

    Slot* call_;
};

bool invoke(QObject* receiver, Slot* call, Qt::ConnectionType type, void* result) {
    return qtInvoke(receiver, new Posted(call), type, result);
}

/// A job runs after it was posted and, as each pool here has one thread, after the pool's earlier jobs.
class Job : public QRunnable {
public:
    Job(QThreadPool* pool, std::function<void()> work) : pool_(pool), work_(std::move(work)) {}

    void run() override {
        __tsan_acquire(this);
        __tsan_acquire(pool_);
        std::exchange(work_, nullptr)();
        __tsan_release(pool_);
    }

private:
    QThreadPool* pool_;
    std::function<void()> work_;
};

void start(QThreadPool* pool, std::function<void()> job, int priority) {
    auto* runnable = new Job(pool, std::move(job));
    __tsan_release(runnable);
    pool->start(runnable, priority);
}

/// Whoever has waited for a pool comes after its jobs.
bool wait(QThreadPool* pool, int patience) {
    const bool done = qtWait(pool, patience);
    if (done) __tsan_acquire(pool);
    return done;
}

void destroy(QThreadPool* pool) {
    wait(pool, -1);
    qtDestroy(pool);
}

}  // namespace sodalab::handovers
