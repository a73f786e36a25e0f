#pragma once

#include <QFrame>
#include <QTimer>

#include "ui/session/session.h"

class QLabel;
class QToolButton;

namespace sodalab {

/// A line in the top bar, where it moves nothing else: a long job's progress, a learner in trouble and its remedy,
/// or word that a file was written.
class Notice : public QFrame {
public:
    explicit Notice(Session& session);

    void announce(const QString& text);
    /// Another job's progress, until it is set to nothing.
    void setTask(const QString& text, std::function<void()> stop = {});

private:
    void refresh();
    void display(const QString& text, const QString& button, bool calm, std::function<void()> action = {});

    Session& session_;
    QLabel* text_;
    QToolButton* button_;
    std::function<void()> action_;
    QString announcement_;
    QString task_;
    std::function<void()> stopTask_;
    QTimer announcementTimer_;
    QTimer progressTimer_;
    bool slow_ = false;
};

}  // namespace sodalab
