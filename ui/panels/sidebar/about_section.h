#pragma once

#include <QWidget>

#include "ui/session/session.h"

class QLineEdit;
class QPlainTextEdit;
class QToolButton;

namespace sodalab {

class ProseView;
class TitleLabel;

/// The scenario's title and notes, to read and to write.
class AboutSection : public QWidget {
public:
    explicit AboutSection(Session& session);

private:
    void showScenario();

    Session& session_;
    TitleLabel* title_;
    QToolButton* edit_;
    ProseView* notes_;
    QToolButton* more_;
    QLineEdit* titleField_;
    QPlainTextEdit* notesField_;
};

}  // namespace sodalab
