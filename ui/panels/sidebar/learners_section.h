#pragma once

#include "ui/panels/widgets/section.h"
#include "ui/session/session.h"

class QMenu;

namespace sodalab {

class LearnerCard;

class LearnersSection : public Section {
public:
    explicit LearnersSection(Session& session);

private:
    void fillMenu(QMenu& menu);
    void showScenario();

    Session& session_;
    QVBoxLayout* cardColumn_;
    QToolButton* add_;
    std::vector<LearnerCard*> cards_;
};

}  // namespace sodalab
