#include "ui/render/inline_math.h"

#include <QFontMetricsF>
#include <QPainter>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>
#include <memory>

#include "core/support/text.h"
#include "ui/render/typeset.h"

namespace sodalab {
namespace {

constexpr char32_t firstMark = 0xE000;
constexpr char32_t lastMark = 0xF8FF;
constexpr int formulaObject = QTextFormat::UserObject + 1;
constexpr int pieceProperty = QTextFormat::UserProperty + 1;

struct SizedPiece {
    MathBox box;
    double height;
};
using Piece = std::shared_ptr<const SizedPiece>;

/// Qt gives an object room above the baseline, or about the line's middle. So only a deep one is set the second way.
void insertPiece(QTextCursor& cursor, QTextCharFormat format, const MathBox& box, const QFont& font) {
    const QFontMetricsF metrics(font);
    const double middle = metrics.xHeight() / 4;
    const bool isDeep = box.descent > 2 * metrics.descent();
    const SizedPiece piece{box, isDeep ? 2 * std::max(box.ascent - middle, box.descent + middle) : box.ascent};
    format.setObjectType(formulaObject);
    format.setVerticalAlignment(isDeep ? QTextCharFormat::AlignMiddle : QTextCharFormat::AlignNormal);
    format.setProperty(pieceProperty, QVariant::fromValue(std::make_shared<const SizedPiece>(piece)));
    cursor.insertText(QString(QChar::ObjectReplacementCharacter), format);
}

}  // namespace

std::string InlineMath::marked(const std::string& text) {
    std::u32string result;
    for (const Passage& passage : passagesOf(text)) {
        if (passage.math && firstMark + formulas_.size() <= lastMark) {
            result += static_cast<char32_t>(firstMark + formulas_.size());
            formulas_.push_back(passage);
            continue;
        }
        for (const char32_t c : toCodePoints(passage.text)) result += c >= firstMark && c <= lastMark ? U'\uFFFD' : c;
    }
    return toUtf8(result);
}

void InlineMath::setIn(QTextDocument& document, const QColor& colour) const {
    if (formulas_.empty()) return;
    FormulaPainter::attachTo(document);
    for (int at = document.characterCount() - 1; at >= 0; --at) {
        const std::size_t number = document.characterAt(at).unicode() - std::size_t{firstMark};
        if (number >= formulas_.size()) continue;
        const Passage& formula = formulas_[number];
        QTextCursor cursor(&document);
        cursor.setPosition(at);
        cursor.setPosition(at + 1, QTextCursor::KeepAnchor);
        QTextCharFormat format = cursor.charFormat();
        cursor.removeSelectedText();
        if (formula.isDisplayed) {
            if (!cursor.atBlockStart()) cursor.insertBlock();
            if (document.characterAt(cursor.position()) == ' ') cursor.deleteChar();
            if (!cursor.atBlockEnd()) {
                cursor.insertBlock();
                cursor.movePosition(QTextCursor::PreviousBlock);
            }
            QTextBlockFormat centred = cursor.blockFormat();
            centred.setAlignment(Qt::AlignHCenter);
            cursor.setBlockFormat(centred);
        }
        if (!format.hasProperty(QTextFormat::ForegroundBrush)) format.setForeground(colour);
        const QFont font = format.font().resolve(document.defaultFont());
        for (const MathBox& box : typesetTex(
                 formula.math.value_or(Tex()),
                 font.pixelSize() > 0 ? font.pixelSize() : document.defaultFont().pixelSize(), formula.isDisplayed))
            insertPiece(cursor, format, box, font);
    }
}

QString InlineMath::setIn(const QString& html) const {
    QString set;
    for (const QChar c : html) {
        const std::size_t number = c.unicode() - std::size_t{firstMark};
        if (number >= formulas_.size()) {
            set += c;
            continue;
        }
        set += formulas_[number].isDisplayed ? R"(<math display="block">)" : "<math>";
        set += QString::fromStdString(mathMlOf(formulas_[number].math.value_or(Tex()))) + "</math>";
    }
    return set;
}

void FormulaPainter::attachTo(QTextDocument& document) {
    if (document.findChild<FormulaPainter*>() == nullptr)
        document.documentLayout()->registerHandler(formulaObject, new FormulaPainter(&document));
}

QSizeF FormulaPainter::intrinsicSize(QTextDocument* /*document*/, int /*position*/, const QTextFormat& format) {
    const auto piece = format.property(pieceProperty).value<Piece>();
    return {piece->box.width, piece->height};
}

void FormulaPainter::drawObject(QPainter* painter, const QRectF& place, QTextDocument* document, int position,
                                const QTextFormat& format) {
    const QTextBlock block = document->findBlock(position);
    const QTextLine line = block.layout()->lineForTextPosition(position - block.position());
    if (!line.isValid()) return;
    const double baseline = document->documentLayout()->blockBoundingRect(block).top() + line.y() + line.ascent();
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    format.property(pieceProperty)
        .value<Piece>()
        ->box.draw(*painter, {place.left(), baseline}, format.foreground().color());
    painter->restore();
}

}  // namespace sodalab
