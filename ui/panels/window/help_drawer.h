#pragma once

#include <QFrame>
#include <QWidget>

namespace sodalab {

class ProseView;

/// The manual's pages on formulas, symbols and keys, over the right of the window, so that the formula stays in reach.
class HelpDrawer : public QFrame {
public:
    explicit HelpDrawer(QWidget* parent);

    /// "Formulas", "Symbols" or "Keys".
    void choose(const QString& tab, int pixels);

protected:
    void showEvent(QShowEvent* /*event*/) override { turnTo(page_); }

private:
    void turnTo(const QString& page);

    ProseView* text_;
    QString page_ = "formulas";
};

}  // namespace sodalab
