#pragma once

#include <QDialog>
#include <QWidget>
#include "ui/export/animation.h"
#include "ui/session/session.h"

class QButtonGroup;
class QFormLayout;
class QGridLayout;
class QLabel;
class QLineEdit;
class QPushButton;
class QToolButton;

namespace sodalab {

class ExplorePage;
class FileActions;
class WatchPage;

/// Chooses the views, the size, the type and the kind of file, beside a preview. It remembers them for the next time.
class ExportDialog : public QDialog {
public:
    ExportDialog(Session& session, WatchPage& watch, ExplorePage& explore, FileActions& files, QWidget* window);

    void offer(const std::vector<std::string>& views);

private:
    QFormLayout* makeForm();
    QButtonGroup* addChoices(const QString& label, const QStringList& choices);
    QLineEdit* addField(const QString& label, const QString& name, const QString& placeholder,
                        QToolButton* beside = nullptr);
    QString kind() const;
    /// Empty for a still picture.
    std::optional<FilmKind> filmKind() const;
    bool isFilm() const { return filmKind().has_value(); }
    std::vector<std::string> views() const;
    /// Both throw InputError.
    Page page(const PictureFormat& format) const;
    AnimationSpec spec() const;
    void refresh();
    void submit(bool toClipboard);

    Session& session_;
    WatchPage& watch_;
    ExplorePage& explore_;
    bool ofSweep_ = false;
    FileActions& files_;
    QGridLayout* viewGrid_ = nullptr;
    QFormLayout* form_ = nullptr;
    std::map<std::string, QToolButton*> viewButtons_;
    QButtonGroup* kinds_ = nullptr;
    QButtonGroup* themes_ = nullptr;
    QLineEdit* size_ = nullptr;
    QLineEdit* font_ = nullptr;
    QLineEdit* dpi_ = nullptr;
    QLineEdit* first_ = nullptr;
    QLineEdit* last_ = nullptr;
    QLineEdit* seconds_ = nullptr;
    QLabel* preview_;
    QLabel* summary_;
    QPushButton* copy_;
    QPushButton* save_;
    QTimer pause_;
};

}  // namespace sodalab
