#pragma once

#include <QFrame>
#include "ui/panels/file_actions.h"

class QLabel;

namespace sodalab {

/// A failure, in full, across the top of the window. The next edit or success clears it.
class Banner : public QFrame {
    Q_OBJECT

public:
    Banner(Session& session, FileActions& files);
    void report(const QString& text);

private:
    QLabel* message_;
};

}  // namespace sodalab
