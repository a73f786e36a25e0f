#include "ui/panels/files/long_export.h"

#include <future>

namespace sodalab {

LongExport::LongExport() {
    timer_.setInterval(200);
    connect(&timer_, &QTimer::timeout, this, [this] { emit progressed(progress_.percent()); });
}

void LongExport::start(const QString& subject, const std::filesystem::path& target,
                       const std::function<void(const OnGuiThread&, const Job&)>& write) {
    if (isBusy())
        throw InputError(
            "", "Another " + subject_.toStdString() + " is being written. Wait for it, or stop it in the top bar.");
    subject_ = subject;
    stop_ = {};
    progress_.done = 0;
    timer_.start();
    emit progressed(0);
    worker_.post([this, target, write, stop = stop_.get_token()] {
        QString message = "Exported " + QString::fromStdString(target.filename().string());
        bool problem = false;
        try {
            write([&](const std::function<void()>& draw) { onGuiThread(draw, stop); }, {stop, 0, &progress_});
        } catch (const Cancelled&) {
            message = "Stopped. Nothing was written.";
        } catch (const std::exception& error) {
            message = QString::fromUtf8(error.what());
            problem = true;
        }
        later(this, [this, message, problem] {
            timer_.stop();
            emit ended(message, problem);
        });
    });
}

/// A blocking call would deadlock with a window that is closing and waits for this thread.
void LongExport::onGuiThread(const std::function<void()>& draw, const std::stop_token& stop) {
    struct Errand {
        std::packaged_task<void()> task;
        std::mutex running;
        bool calledOff = false;
    };
    const auto errand = std::make_shared<Errand>();
    errand->task = std::packaged_task<void()>(draw);
    std::future<void> done = errand->task.get_future();
    later(this, [errand] {
        const std::scoped_lock lock(errand->running);
        if (!errand->calledOff) errand->task();
    });
    while (done.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) {
        if (!stop.stop_requested()) continue;
        const std::scoped_lock lock(errand->running);
        errand->calledOff = true;
        throw Cancelled();
    }
    done.get();
}

}  // namespace sodalab
