#pragma once

#include "ui/panels/widgets/section.h"
#include "ui/session/session.h"

namespace sodalab {

class MethodCard;

/// The scenario's own methods, each with the editor of its rule.
class MethodsSection : public Section {
    Q_OBJECT

public:
    explicit MethodsSection(Session& session);

signals:
    /// A method has just been added, and this is its rule's field.
    void added(QWidget* field);

private:
    void showScenario(Change how);

    Session& session_;
    QVBoxLayout* cardColumn_;
    std::map<std::string, MethodCard*> cards_;
};

}  // namespace sodalab
