#pragma once

#include <QWidget>
#include <vector>
#include "ui/session/previews.h"

class QGridLayout;
class QLabel;
class QScrollArea;

namespace sodalab {

class FormulaDisplay;
class GalleryCard;
class ProseView;

/// The built-in lessons and games as cards, with the notes of the one in hand beside them.
class GalleryPage : public QWidget {
    Q_OBJECT

public:
    GalleryPage();

signals:
    void chosen(const std::string& name);
    void closeAsked();

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { arrange(); }
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct ShelfCards {
        QGridLayout* grid;
        std::vector<GalleryCard*> cards;
    };

    /// On the first showing, so that the window starts without it.
    void build();
    QWidget* makeNotes();
    void describe(const std::string& name);
    void arrange();

    Previews previews_;
    QScrollArea* scroll_ = nullptr;
    std::vector<ShelfCards> shelves_;
    GalleryCard* current_ = nullptr;
    QLabel* title_ = nullptr;
    QLabel* command_ = nullptr;
    FormulaDisplay* formula_ = nullptr;
    ProseView* notes_ = nullptr;
};

}  // namespace sodalab
