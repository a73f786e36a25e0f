#pragma once

#include <QColor>
#include <QFont>
#include <QSizeF>
#include <memory>
#include <string>

class QPainter;
class QTextDocument;

namespace sodalab {

/// One line of HTML, laid out once and kept for the next frame. For the GUI thread.
class RichText {
public:
    RichText(const std::string& html, int pixels, QFont::Weight weight = QFont::Normal);

    double width() const;
    /// With its middle at the anchor's height, and the anchor a share of the way along it.
    void draw(QPainter& painter, QPointF anchor, const QColor& colour, double share = 0) const;

private:
    std::shared_ptr<QTextDocument> document_;
    int pixels_;
};

}  // namespace sodalab
