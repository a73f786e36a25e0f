#pragma once

#include <QMenu>
#include <QWidget>
#include "ui/session/session.h"

class QLabel;
class QLineEdit;
class QToolButton;

namespace sodalab {

/// One axis of the sweep: its setting, and its values as from, to, count and spacing.
class AxisEditor : public QWidget {
    Q_OBJECT

public:
    AxisEditor(Session& session, std::size_t index);

    /// `heading` says what the axis does in the present picture.
    void display(const QString& heading);

private:
    void fillMenu(QMenu& menu);
    /// With no text, removes the axis.
    void replace(const std::string& text);
    void commit();

    Session& session_;
    std::size_t index_;
    std::string key_;
    QLabel* heading_;
    QToolButton* setting_;
    QWidget* range_;
    std::array<QLineEdit*, 3> fields_{};
    QToolButton* log_;
    QLabel* problem_;
};

/// The auto steps of the learner that the sweep is about, as far as the last run tells.
StepSizes automaticSteps(const Session& session);

}  // namespace sodalab
