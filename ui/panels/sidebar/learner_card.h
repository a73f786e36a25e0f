#pragma once

#include <QFrame>
#include <map>

#include "core/scenario/settings.h"
#include "ui/session/session.h"

class QBoxLayout;
class QMenu;
class QToolButton;

namespace sodalab {

class ElidedLabel;
class SettingRow;

/// The settings of the learner at one place in the list.
class LearnerCard : public QFrame {
public:
    LearnerCard(Session& session, std::size_t index);

    void showScenario();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const LearnerSpec& learner() const { return session_.document.scenario().learners[index_]; }
    void edit(const std::function<void(LearnerSpec&)>& change);
    QBoxLayout* makeHeader();
    SettingRow* makeSettingRow(SettingInfo info);
    void showParameters();
    void fillMenu(QMenu& menu);
    void addLookEntries(QMenu& menu);
    void showSteps();

    Session& session_;
    std::size_t index_;
    Style style_;
    ElidedLabel* name_;
    QToolButton* auto_;
    QToolButton* theory_;
    QToolButton* hide_;
    QToolButton* remove_;
    QBoxLayout* column_;
    std::map<std::string, SettingRow*> rows_;
    std::vector<std::pair<MethodParameter, bool>> parameters_;  // that have rows, and whether each is whole
};

}  // namespace sodalab
