#pragma once

#include <QTimer>
#include <QWidget>

#include "ui/session/document.h"

class QLabel;
class QPlainTextEdit;
class QToolButton;

namespace sodalab {

class ReadingButtons;

/// The text of one setting that is compiled as one types. A wrong one is underlined and explained in place, and never
/// reaches the document.
class CodeField : public QWidget {
    Q_OBJECT

public:
    /// A draft in the field is kept unless the document's own text has changed.
    void display(const std::string& text, Change how);

protected:
    /// With `manyLines`, Return begins a line.
    CodeField(Document& document, std::string key, int leastLines, bool manyLines);

    /// Puts the draft into the scenario. Throws InputError.
    virtual void apply(Scenario& scenario) const;
    /// For a fault in this field's own text: offers a cure, and returns its line, or 0 if columns count through the
    /// text.
    virtual int meet(const FormulaError& fault) = 0;

    /// Whether a draft is worth running before the typing rests.
    virtual bool isRipe(const std::string& /*accepted*/) const { return false; }

    std::string draft() const;
    bool isWrong() const;
    void commit();
    /// A link under the message. It makes the edit, and then tries the draft again.
    void offer(QToolButton* link, const QString& text, const Document::Edit& edit);
    bool eventFilter(QObject* watched, QEvent* event) override;

    Document& document_;
    std::string key_;
    QPlainTextEdit* editor_;
    QToolButton* addSlider_;
    QToolButton* addOther_;

private:
    /// Throws InputError.
    void take();
    void choose(const Interpretation& reading);
    void showProblem(const InputError& error);
    void clearProblem();
    void fitHeight();

    int leastLines_;
    bool manyLines_;
    std::string accepted_;
    QLabel* problem_;
    ReadingButtons* readings_;
    std::map<QToolButton*, Document::Edit> cures_;
    std::vector<Value> chosen_;  // what the readings picked for this draft set, besides its text
    QTimer pause_;
};

}  // namespace sodalab
