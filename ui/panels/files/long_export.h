#pragma once

#include <QTimer>
#include "ui/export/animation.h"
#include "ui/session/worker.h"

namespace sodalab {

/// Writes one animation or handout at a time in the background. Only the drawing of each frame is done on the GUI
/// thread.
class LongExport : public QObject {
    Q_OBJECT

public:
    LongExport();
    ~LongExport() override { cancel(); }

    /// Throws InputError if one is under way.
    void start(const QString& subject, const std::filesystem::path& target,
               const std::function<void(const OnGuiThread&, const Job&)>& write);
    /// "animation"
    const QString& subject() const { return subject_; }
    void cancel() { stop_.request_stop(); }
    bool isBusy() const { return timer_.isActive(); }

signals:
    void progressed(int percent);
    /// `problem` tells whether the message is of a failure.
    void ended(const QString& message, bool problem);

private:
    void onGuiThread(const std::function<void()>& draw, const std::stop_token& stop);

    QString subject_;
    Progress progress_;
    QTimer timer_;
    std::stop_source stop_;
    Worker worker_;
};

}  // namespace sodalab
