#pragma once

#include <QWidget>

#include "ui/session/document.h"

class QLabel;
class QMenu;
class QTableView;

namespace sodalab {

class ArrayModel;

/// A parameter that is a vector or a matrix, as cells to type in. Pasting several numbers replaces it whole.
class ArrayGrid : public QWidget {
public:
    ArrayGrid(Document& document, std::string name);

    void display(const Array& array);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Shows any InputError of `make`, or of the edit, under the grid.
    void commit(const std::function<Array()>& make);
    void setEntry(std::size_t index, const QString& text);
    void paste();
    void copy();
    void fillMenu(QMenu& menu);
    void fitCells();

    Document& document_;
    std::string name_;
    ArrayModel* model_;
    QLabel* heading_;
    QTableView* table_;
    QLabel* problem_;
};

}  // namespace sodalab
