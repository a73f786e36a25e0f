#pragma once

#include <QDateTime>
#include <QDir>
#include <QTimer>
#include "ui/session/document.h"
#include "ui/session/worker.h"

namespace sodalab {

/// In the user's own data.
QString recoveryFolder();

/// Keeps a copy of the document's unsaved work, and finds the copies that a crash has left. Each copy is a scenario
/// file with a lock, held by the window that writes or offers it, so that no other window takes it.
class Recovery : public QObject {
    Q_OBJECT

public:
    struct Found {
        std::string name;
        QDateTime time;
    };

    Recovery(Document& document, const QString& folder);
    /// Leaves the copies where they are, as a crash would.
    ~Recovery() override;

    /// Removes this window's copies, once the user has saved the work or given it up.
    void finish();

    /// Takes hold of the latest copy that no window holds, until one of the next three is called.
    std::optional<Found> find();
    /// Throws InputError, and then leaves the copy for later.
    void restoreFound();
    void discardFound();
    void leaveFound();

signals:
    void failed(const QString& message);

private:
    struct Copy;

    void keep();
    void report(const QString& problem);

    Document& document_;
    QDir folder_;
    std::vector<std::unique_ptr<Copy>> copies_;
    std::unique_ptr<Copy> found_;
    bool failing_ = false;
    QTimer timer_;
    Worker worker_;
};

}  // namespace sodalab
