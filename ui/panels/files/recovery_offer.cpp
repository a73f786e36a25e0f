#include "ui/panels/files/recovery_offer.h"

#include "ui/panels/widgets/question.h"
#include "ui/panels/window/banner.h"

namespace sodalab {

void offerRecovery(QWidget* window, Session& session, Recovery& recovery) {
    QObject::connect(&recovery, &Recovery::failed, window->findChild<Banner*>(), &Banner::reportLasting,
                     Qt::UniqueConnection);
    const std::optional<Recovery::Found> found = recovery.find();
    if (!found) return;
    const auto discard = [window, &session, &recovery] {
        recovery.discardFound();
        offerRecovery(window, session, recovery);
    };
    ask(window,
        "sodalab ended before your changes to " + quotedName(found->name) +
            " were saved.\n\nThey were last edited on " + found->time.toString("d MMMM yyyy 'at' HH:mm") + ".",
        {{QMessageBox::Open, "Restore them", [&] { session.guarded([&] { recovery.restoreFound(); }); }},
         {QMessageBox::Discard, "Discard", [&session, discard] { session.guarded(discard); }},
         {QMessageBox::Cancel, "Ask next time", [&recovery] { recovery.leaveFound(); }}});
}

}  // namespace sodalab
