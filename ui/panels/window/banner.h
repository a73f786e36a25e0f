#pragma once

#include <QFrame>
#include "ui/panels/files/file_actions.h"

class QLabel;
class QToolButton;

namespace sodalab {

class ReadingButtons;

/// One line for each.
QString linesOf(const std::vector<InputError>& faults);

/// A failure, in full, across the top of the window. Opening or writing a file clears it, and so does an
/// edit, unless it is lasting. What the document has in doubt stays, with a button for each reading, until it is
/// settled.
class Banner : public QFrame {
    Q_OBJECT

public:
    Banner(Session& session, FileActions& files);
    void report(const QString& text);
    /// For a failure of the files, which may come in the middle of a drag and must not vanish unread.
    void reportLasting(const QString& text);

private:
    void clear();
    void choose(const Interpretation& reading);

    Session& session_;
    Scenario doubtedEdit_;
    QLabel* message_;
    ReadingButtons* readings_;
    QToolButton* dismiss_;
    bool lasting_ = false;
};

}  // namespace sodalab
