#pragma once

#include <QLabel>
#include <QTextDocument>

namespace sodalab {

/// A title in plain text, whose formulas are typeset. It wraps.
class TitleLabel : public QLabel {
public:
    TitleLabel();

    void display(const std::string& title, int pixels);
    int heightForWidth(int width) const override;
    bool hasHeightForWidth() const override { return true; }
    QSize minimumSizeHint() const override { return {24, 0}; }
    QSize sizeHint() const override { return {24, heightForWidth(width())}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void typeset();

    mutable QTextDocument document_;
    int pixels_ = 13;
};

}  // namespace sodalab
