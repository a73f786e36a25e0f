#include "ui/panels/window/first_screen.h"

#include <QBoxLayout>
#include <QToolButton>

#include "ui/panels/lesson/step_sliders.h"
#include "ui/panels/widgets/look.h"
#include "ui/panels/widgets/prose_view.h"
#include "ui/panels/widgets/title_label.h"
#include "ui/render/theme.h"

namespace sodalab {

FirstScreen::FirstScreen(Session& session)
    : session_(session), title_(new TitleLabel), text_(new ProseView(15)), sliders_(new StepSliders(session)) {
    setObjectName("firstScreen");
    text_->setObjectName("firstWords");
    text_->growWithText();
    const auto way = [this](const char* name, const char* text, const char* role, void (FirstScreen::*signal)()) {
        QToolButton* button = makeButton(name, text, {}, role);
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        connect(button, &QToolButton::clicked, this, signal);
        return button;
    };
    makeColumn(
        {title_, text_, sliders_, emptyRoom, way("takeCourse", "Take the course", "primary", &FirstScreen::courseAsked),
         makeRow({way("typeGame", "Type a game", "picker", &FirstScreen::newGameAsked),
                  way("openGallery", "Open the gallery", "picker", &FirstScreen::galleryAsked)}),
         way("showDashboard", "Show the full dashboard", "link", &FirstScreen::dashboardAsked)},
        {.on = this, .margins = QMargins(22, 16, 22, 10), .spacing = 9})
        ->setSizeConstraint(QLayout::SetNoConstraint);
    hide();
}

void FirstScreen::fitTo(QSize window) {
    const double scale = std::min(window.width() / 1280.0, window.height() / 720.0);
    const Scenario& scenario = session_.document.scenario();
    setFixedWidth(qRound(420 * scale));
    title_->display(scenario.title, qRound(24 * scale));
    text_->setPixels(qRound(15 * scale));
    text_->display(scenario.notes);
    sliders_->setKeys({"learner.online-gda.eta_x", "params.drift", "run.window"});
    sliders_->setScale(1.1 * scale);
    for (QToolButton* button : findChildren<QToolButton*>(Qt::FindDirectChildrenOnly)) {
        const bool isLink = button->property("role") == "link";
        button->setFont(textFont(qRound((isLink ? 13 : 15) * scale)));
        button->setFixedHeight(qRound((isLink ? 26 : 38) * scale));
    }
}

}  // namespace sodalab
