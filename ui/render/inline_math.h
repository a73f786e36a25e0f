#pragma once

#include <QColor>
#include <QObject>
#include <QTextObjectInterface>

#include "ui/figures/passages.h"

namespace sodalab {

/// The formulas of a text. Each is one private character while the text is read as Markdown or HTML, so that nothing in
/// it is taken for markup.
class InlineMath {
public:
    /// The text with marks in place of its formulas.
    std::string marked(const std::string& text);
    /// Replaces the marks by the typeset formulas, in the document's size of type.
    void setIn(QTextDocument& document, const QColor& colour) const;
    /// Or by MathML.
    QString setIn(const QString& html) const;

private:
    std::vector<Passage> formulas_;
};

/// Draws the formulas in a document. A copy of the document needs one of its own.
class FormulaPainter : public QObject, public QTextObjectInterface {
    Q_OBJECT
    Q_INTERFACES(QTextObjectInterface)

public:
    static void attachTo(QTextDocument& document);

    QSizeF intrinsicSize(QTextDocument* document, int position, const QTextFormat& format) override;
    void drawObject(QPainter* painter, const QRectF& place, QTextDocument* document, int position,
                    const QTextFormat& format) override;

private:
    using QObject::QObject;
};

}  // namespace sodalab
