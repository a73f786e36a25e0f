#pragma once

#include <QTimer>
#include "ui/export/animation.h"
#include "ui/session/worker.h"

namespace sodalab {

/// Writes one animation at a time in the background. Only the drawing of each frame is done on the GUI thread.
class AnimationExport : public QObject {
    Q_OBJECT

public:
    AnimationExport();
    ~AnimationExport() override { cancel(); }

    /// Throws InputError if one is under way.
    void start(const std::shared_ptr<const Run>& run, const Page& page, const AnimationSpec& spec);
    void cancel() { stop_.request_stop(); }
    bool isBusy() const { return timer_.isActive(); }

signals:
    void progressed(int percent);
    /// `problem` tells whether the message is of a failure.
    void ended(const QString& message, bool problem);

private:
    void onGuiThread(const std::function<void()>& draw, const std::stop_token& stop);

    Progress progress_;
    QTimer timer_;
    std::stop_source stop_;
    Worker worker_;
};

}  // namespace sodalab
