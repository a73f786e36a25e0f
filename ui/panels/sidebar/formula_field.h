#pragma once

#include <QTimer>
#include <QWidget>

#include "ui/session/document.h"

class QLabel;
class QPlainTextEdit;
class QToolButton;

namespace sodalab {

class ReadingButtons;

/// The text of f or of a named part. It is compiled as one types; a wrong one is underlined and explained in place,
/// and never reaches the document.
class FormulaField : public QWidget {
    Q_OBJECT

public:
    FormulaField(Document& document, std::string key);

    /// A draft in the field is kept unless the document's own text has changed.
    void display(const std::string& text, Change how);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void commit();
    void addParameter(bool asArray);
    void choose(const Interpretation& reading);
    void showProblem(const InputError& error);
    void clearProblem();
    void fitHeight();

    Document& document_;
    std::string key_;
    std::string accepted_;
    std::string unknownName_;
    QPlainTextEdit* editor_;
    QLabel* problem_;
    QToolButton* addSlider_;
    QToolButton* addArray_;
    ReadingButtons* readings_;
    std::vector<Value> chosen_;  // what the readings picked for this draft set, besides its text
    QTimer pause_;
};

}  // namespace sodalab
