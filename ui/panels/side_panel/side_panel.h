#pragma once

#include <QFrame>
#include <QWidget>
#include "ui/session/lesson_edits.h"
#include "ui/session/session.h"

class QMenu;
class QStackedLayout;
class QToolButton;

namespace sodalab {

class AlgorithmTab;
class LessonTab;
class TheoremsTab;
class ValuesTab;

/// Algorithm, Theorems, Values and Lesson, in a cell of the page. Tabs go by their names in lower case.
class SidePanel : public QFrame {
    Q_OBJECT

public:
    SidePanel(Session& session, QWidget* parent);

    /// Empty while it is closed.
    const std::string& tab() const { return tab_; }
    /// What the user chose last. A lesson's steps open and close the panel without changing that.
    const std::string& chosenTab() const { return chosen_; }
    void choose(const std::string& tab);
    /// The choice of an earlier session.
    void restore(const std::string& tab);
    /// Closes the panel if that tab is showing.
    void toggle(const std::string& tab) { choose(tab == tab_ ? "" : tab); }
    void toggle() { choose(tab_.empty() ? lastOpen_ : ""); }

    void setScale(double scale);
    void setPresenting(bool presenting);
    /// Unless the user opens it.
    void keepClosed(bool closed);
    void followNextLearner();
    void addThisAsStep();

signals:
    void tabChanged();

private:
    void display(const std::string& tab);
    void followStep();
    void follow(const std::string& learner);
    void fillLearners(QMenu& menu);
    void showLearner();
    Staging stage() const;

    Session& session_;
    AlgorithmTab* algorithm_;
    TheoremsTab* theorems_;
    ValuesTab* values_;
    LessonTab* lesson_;
    QStackedLayout* pages_;
    std::map<std::string, QToolButton*> buttons_;
    QToolButton* learner_;
    std::string tab_;
    double scale_ = 1;
    std::string chosen_ = "algorithm";
    std::string lastOpen_ = "algorithm";
    std::string lastInspecting_;  // the tab that was showing before Lesson, for a new step to name
    bool presenting_ = false;
    bool keptClosed_ = false;
};

}  // namespace sodalab
