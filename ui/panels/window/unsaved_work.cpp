#include "ui/panels/window/unsaved_work.h"

#include "ui/panels/widgets/question.h"
#include "ui/panels/window/banner.h"

namespace sodalab {
namespace {

using Action = std::function<void()>;

/// Asks about each in turn.
bool nothingIsAbandoned(QWidget* window, Document& document, const Action& leave) {
    const std::optional<std::string> name = document.abandonedWork();
    if (!name) return true;
    const auto discard = [window, &document, leave] {
        document.forgetAbandonedWork();
        if (nothingIsAbandoned(window, document, leave)) leave();
    };
    ask(window, quotedName(*name) + " had unsaved changes when you left it.",
        {{QMessageBox::Open, "Go back to it", [&document] { document.returnToAbandonedWork(); }},
         {QMessageBox::Discard, "Discard", discard}});
    return false;
}

bool allIsSaved(QWidget* window, Document& document, FileActions& files, const Action& leave) {
    if (!document.isModified()) return nothingIsAbandoned(window, document, leave);
    const Action goOn = [window, &document, leave] {
        if (nothingIsAbandoned(window, document, leave)) leave();
    };
    ask(window, "Save your changes to " + quotedName(document.unsavedWork().back().name()) + " before closing?",
        {{QMessageBox::Save, "Save", [&files, goOn] { files.save(goOn); }}, {QMessageBox::Discard, "Discard", goOn}});
    return false;
}

}  // namespace

bool mayCloseAtOnce(QWidget* window, Session& session, FileActions& files, const Action& leave) {
    Document& document = session.document;
    commitTyping(window);
    if (files.isWriting()) {  // if that fails, there must be a window to say so
        files.afterWriting([window] { window->close(); });
        emit files.done("Closing once the export is written…");
        return false;
    }
    if (!files.longExport().isBusy()) return allIsSaved(window, document, files, leave);
    const auto goOn = [window, &document, &files, leave] {
        if (allIsSaved(window, document, files, leave)) leave();
    };
    ask(window, QString("The %1 is still being written. Closing now discards it.").arg(files.longExport().subject()),
        {{QMessageBox::Discard, "Discard", goOn}});
    return false;
}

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
