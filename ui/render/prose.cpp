#include "ui/render/prose.h"
#include <QRegularExpression>
#include <QRegularExpressionMatch>
#include <QTextBlock>
#include <QTextBlockFormat>
#include <QTextCharFormat>
#include <QTextCursor>
#include <QTextDocument>
#include <QTextFormat>
#include <QTextFrame>
#include <QTextLength>
#include <QTextTable>
#include <QTextTableCell>
#include <QTextTableFormat>
#include "ui/figures/markup.h"
#include "ui/render/inline_math.h"

namespace sodalab {
namespace {

void dropPictures(QTextDocument& document) {
    const QString picture(QChar::ObjectReplacementCharacter);
    for (QTextCursor found = document.find(picture); !found.isNull(); found = document.find(picture, found))
        found.removeSelectedText();
}

void setScript(QTextCursor& marked, const QString& text, QTextCharFormat::VerticalAlignment place) {
    QTextCharFormat format = marked.charFormat();
    if (format.fontFixedPitch() || format.hasProperty(QTextFormat::FontFamilies)) return;  // code
    format.setVerticalAlignment(place);
    marked.insertText(text, format);
}

void setTaggedScripts(QTextDocument& document) {
    const QRegularExpression tagged("<(su[bp])>(.{1,24}?)</\\1>");
    for (QTextCursor found = document.find(tagged); !found.isNull(); found = document.find(tagged, found)) {
        const QRegularExpressionMatch match = tagged.match(found.selectedText());
        setScript(found, match.captured(2),
                  match.captured(1) == "sub" ? QTextCharFormat::AlignSubScript : QTextCharFormat::AlignSuperScript);
    }
}

void dressTables(QTextDocument& document, const Theme& theme) {
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        auto* table = qobject_cast<QTextTable*>(frame);
        if (table == nullptr) continue;
        QTextTableFormat format = table->format();
        format.setBorder(0);
        format.setCellSpacing(0);
        format.setCellPadding(5);
        format.setWidth(QTextLength(QTextLength::PercentageLength, 100));
        if (table->columns() == 2)
            format.setColumnWidthConstraints(
                {QTextLength(QTextLength::PercentageLength, 30), QTextLength(QTextLength::PercentageLength, 70)});
        table->setFormat(format);
        for (int cell = 0; cell < table->rows() * table->columns(); ++cell) {
            QTextTableCell found = table->cellAt(cell / table->columns(), cell % table->columns());
            QTextCharFormat shaded = found.format();
            if (found.row() % 2 == 1) shaded.setBackground(theme.grid);
            found.setFormat(shaded);
        }
    }
}

/// "w = 8" should not break across lines.
void bindEquals(QTextDocument& document) {
    const QRegularExpression shortEquation(R"((?<=\S) = (?=[−\d]))");
    for (QTextCursor found = document.find(shortEquation); !found.isNull(); found = document.find(shortEquation, found))
        found.insertText(QString(" = ").replace(' ', QChar::Nbsp));
}

void setSubscripts(const QTextBlock& block) {
    const std::string text = block.text().toStdString();
    const auto positionOf = [&](std::size_t bytes) {
        return block.position() +
               static_cast<int>(QString::fromUtf8(text.data(), static_cast<qsizetype>(bytes)).size());
    };
    const std::vector<Subscript> subscripts = subscriptsIn(text);
    for (std::size_t i = subscripts.size(); i-- > 0;) {
        QTextCursor marked(block);
        marked.setPosition(positionOf(subscripts[i].start));
        marked.setPosition(positionOf(subscripts[i].start + subscripts[i].length), QTextCursor::KeepAnchor);
        setScript(marked, QString::fromStdString(subscripts[i].text), QTextCharFormat::AlignSubScript);
    }
}

/// Its formulas are left as marks.
void readProse(QTextDocument& document, const std::string& markdown, const Theme& theme, InlineMath& math) {
    constexpr qsizetype longestShown = 20'000;
    document.setUndoRedoEnabled(false);
    document.setLayoutEnabled(false);  // laying a picture out would load it
    const std::string shown = QString::fromStdString(markdown).left(longestShown).toStdString();
    document.setMarkdown(QString::fromStdString(withLiteralStars(math.marked(shown))),
                         {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
    document.setIndentWidth(1.7 * document.defaultFont().pixelSize());
    dropPictures(document);
    document.setLayoutEnabled(true);
    dressTables(document, theme);
    setTaggedScripts(document);
    bindEquals(document);
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        setSubscripts(block);
        const bool continuesList = block.textList() != nullptr && block.previous().textList() != nullptr;
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        const bool follows =
            block.previous().isValid() && cursor.currentTable() == nullptr && !format.nonBreakableLines();
        format.setTopMargin(follows ? document.defaultFont().pixelSize() * (continuesList ? 0.2 : 0.6) : 0);
        cursor.setBlockFormat(format);
    }
}

}  // namespace

void setProse(QTextDocument& document, const std::string& markdown, const Theme& theme) {
    InlineMath math;
    readProse(document, markdown, theme, math);
    math.setIn(document, theme.text);
}

std::string proseHtml(const std::string& markdown) {
    QTextDocument document;
    document.setDefaultFont(textFont(16));
    InlineMath math;
    readProse(document, markdown, lightTheme(), math);
    const QString page = document.toHtml();
    const qsizetype start = page.indexOf('>', page.indexOf("<body")) + 1;
    // Qt has escaped the text, so each < is its own.
    const QString body =
        page.mid(start, page.lastIndexOf("</body>") - start).remove(QRegularExpression("</?a( [^>]*)?>"));
    return math.setIn(body).toStdString();
}

void setTitle(QTextDocument& document, const std::string& title, const QColor& colour) {
    InlineMath math;
    const QString shown = QString::fromStdString(title).left(300).simplified();
    document.setPlainText(QString::fromStdString(math.marked(shown.toStdString())).replace("\\$", "$"));
    math.setIn(document, colour);
}

std::string titleWithMathMl(const std::string& title) {
    InlineMath math;
    return math.setIn(QString::fromStdString(math.marked(title)).replace("\\$", "$").toHtmlEscaped()).toStdString();
}

}  // namespace sodalab
