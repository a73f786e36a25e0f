#pragma once

#include <QFrame>

#include "ui/session/session.h"

namespace sodalab {

class ProseView;
class StepSliders;
class TitleLabel;

/// Beside the first picture, in place of the controls: what is moving, a few sliders, and the ways on.
class FirstScreen : public QFrame {
    Q_OBJECT

public:
    explicit FirstScreen(Session& session);

    /// Sizes it and its type to the window.
    void fitTo(QSize window);

signals:
    void courseAsked();
    void newGameAsked();
    void galleryAsked();
    void dashboardAsked();

private:
    Session& session_;
    TitleLabel* title_;
    ProseView* text_;
    StepSliders* sliders_;
};

}  // namespace sodalab
