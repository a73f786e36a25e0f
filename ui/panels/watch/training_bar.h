#pragma once

#include <QFrame>
#include <QTimer>
#include "ui/session/session.h"

class QProgressBar;
class QToolButton;

namespace sodalab {

class ElidedLabel;

/// Over the Train page: how far the training is, with Pause and Stop, and at its end what came of it.
class TrainingBar : public QFrame {
public:
    explicit TrainingBar(Session& session);

    /// A room, like a lesson, sees it only while there is something to wait for.
    void setPresenting(bool presenting);

private:
    void refresh();
    QString progressText(const Run& run) const;

    Session& session_;
    QProgressBar* bar_;
    ElidedLabel* status_;
    QToolButton* pause_;
    QToolButton* stop_;
    QTimer timer_;
    bool presenting_ = false;
};

}  // namespace sodalab
