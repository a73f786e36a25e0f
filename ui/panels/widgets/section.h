#pragma once

#include <QWidget>

class QToolButton;
class QVBoxLayout;

namespace sodalab {

/// A part of the sidebar under a heading. Controls that are seldom needed fold away behind a button beside it.
class Section : public QWidget {
    Q_OBJECT

public:
    explicit Section(const QString& heading, const QString& foldedName = {});

protected:
    static QVBoxLayout* addColumnTo(QVBoxLayout* layout, int spacing = 3);
    /// Widgets are deleted later, since one of them may be what asked for this.
    static void clear(QVBoxLayout* layout);

    QVBoxLayout* body_;
    QVBoxLayout* folded_;
};

}  // namespace sodalab
