#include "ui/panels/window/banner.h"
#include <QLabel>
#include <QToolButton>
#include "core/scenario/edit.h"
#include "ui/panels/widgets/look.h"
#include "ui/panels/widgets/reading_buttons.h"

namespace sodalab {

QString linesOf(const std::vector<InputError>& faults) {
    constexpr std::size_t mostLines = 12;  // more would push the window off the screen
    QStringList lines;
    for (std::size_t i = 0; i < std::min(faults.size(), mostLines); ++i) lines << QString::fromUtf8(faults[i].what());
    if (faults.size() > mostLines)
        lines << QString("%1 more follow; sodalab run prints them all.").arg(faults.size() - mostLines);
    return lines.join('\n');
}

Banner::Banner(Session& session, FileActions& files)
    : session_(session),
      message_(makeNote("bannerText")),
      readings_(new ReadingButtons(Qt::Horizontal, [this](const Interpretation& reading) { choose(reading); })),
      dismiss_(makeIconButton("dismiss", "close", "Dismiss (Esc)")) {
    setObjectName("banner");
    message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    makeRow({{makeColumn({message_, {readings_, 0, Qt::AlignLeft}}), 1}, dismiss_},
            {.on = this, .margins = QMargins(12, 6, 8, 6)});
    clear();

    connect(&session, &Session::failed, this, &Banner::report);
    connect(&session, &Session::doubted, this, [this](const InputError& error, const Scenario& edited) {
        doubtedEdit_ = edited;
        readings_->offer(error.interpretations());
    });
    connect(&files, &FileActions::failed, this, &Banner::reportLasting);
    connect(&session.document, &Document::changed, this, [this](Change how) {
        if (!lasting_ || how == Change::Opened || !readings_->isHidden()) clear();
    });
    connect(&files, &FileActions::done, this, &Banner::clear);
    connect(dismiss_, &QToolButton::clicked, this, &Banner::clear);
}

void Banner::clear() {
    const Doubt* doubt = session_.document.doubt();
    readings_->offer(doubt != nullptr ? doubt->error.interpretations() : std::vector<Interpretation>());
    dismiss_->setHidden(doubt != nullptr);
    if (doubt == nullptr) return hide();
    report(QString::fromUtf8(doubt->error.what()));
}

void Banner::choose(const Interpretation& reading) {
    if (session_.document.doubt() != nullptr) return session_.guarded([&] { session_.document.settleDoubt(reading); });
    const Scenario edited = doubtedEdit_;
    clear();
    session_.attempt([&](Scenario& scenario) {
        scenario = edited;
        for (const std::string& assignment : reading.assignments) applyAssignment(scenario, assignment);
        scenario.origins = {};
    });
}

void Banner::report(const QString& text) {
    if (session_.document.doubt() == nullptr) readings_->offer({});
    message_->setText(text);
    lasting_ = false;
    show();
}

void Banner::reportLasting(const QString& text) {
    report(text);
    lasting_ = true;
}

}  // namespace sodalab
