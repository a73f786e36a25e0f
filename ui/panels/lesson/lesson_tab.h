#pragma once

#include <QWidget>
#include "ui/session/lesson_edits.h"
#include "ui/session/session.h"

class QBoxLayout;
class QLabel;
class QLineEdit;
class QListWidget;
class QMenu;
class QPlainTextEdit;
class QToolButton;

namespace sodalab {

/// The lesson's steps, to walk and to write.
class LessonTab : public QWidget {
    Q_OBJECT

public:
    /// `stage` tells what a new step records besides the scenario.
    LessonTab(Session& session, std::function<Staging()> stage);

    void addThisAsStep();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QBoxLayout* makeButtons();
    void fillSliders(QMenu& menu);
    void refresh();

    Session& session_;
    std::function<Staging()> stage_;
    QListWidget* list_;
    QLineEdit* title_;
    QPlainTextEdit* text_;
    QLineEdit* goal_;
    QLabel* hint_;
    QToolButton* add_ = nullptr;
    QToolButton* update_ = nullptr;
    std::vector<QWidget*> needStep_;
};

}  // namespace sodalab
