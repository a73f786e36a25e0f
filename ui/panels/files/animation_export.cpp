#include "ui/panels/files/animation_export.h"

#include <future>

namespace sodalab {

AnimationExport::AnimationExport() {
    timer_.setInterval(200);
    connect(&timer_, &QTimer::timeout, this, [this] { emit progressed(progress_.percent()); });
}

void AnimationExport::start(const std::shared_ptr<const Run>& run, const Page& page, const AnimationSpec& spec) {
    if (isBusy()) throw InputError("", "Another animation is being written. Wait for it, or stop it in the top bar.");
    stop_ = {};
    progress_.done = 0;
    timer_.start();
    emit progressed(0);
    worker_.post([this, run, page, spec, stop = stop_.get_token()] {
        QString message = "Exported " + QString::fromStdString(spec.target.filename().string());
        bool problem = false;
        try {
            writeAnimation(*run, page, spec, [&](const std::function<void()>& draw) { onGuiThread(draw, stop); },
                           {stop, 0, &progress_});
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
void AnimationExport::onGuiThread(const std::function<void()>& draw, const std::stop_token& stop) {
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
