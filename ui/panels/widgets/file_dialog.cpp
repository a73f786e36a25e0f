#include "ui/panels/widgets/file_dialog.h"

#include <QAbstractFileIconProvider>
#include <QToolButton>

#include "ui/panels/widgets/look.h"

namespace sodalab {
namespace {

/// Its icons are made beforehand, since Qt may ask for them on another thread.
class ThemedFileIcons : public QObject, public QAbstractFileIconProvider {
public:
    using QObject::QObject;

    QIcon icon(IconType type) const override { return type == File ? file_ : folder_; }
    QIcon icon(const QFileInfo& info) const override { return info.isDir() ? folder_ : file_; }

private:
    QIcon file_ = themedIcon("file");
    QIcon folder_ = themedIcon("folder");
};

}  // namespace

QFileDialog* makeFileDialog(QWidget* window, const QString& title, const QString& folder, const QString& filter) {
    auto* dialog = new QFileDialog(window, title, folder, filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setIconProvider(new ThemedFileIcons(dialog));
    dialog->setViewMode(QFileDialog::List);
    dialog->resize(760, 460);
    const QHash<QString, QString> icons = {
        {"backButton", "back"}, {"forwardButton", "forward"}, {"toParentButton", "up"}, {"newFolderButton", "folder"}};
    for (QToolButton* button : dialog->findChildren<QToolButton*>()) {
        if (icons.contains(button->objectName())) button->setIcon(themedIcon(icons[button->objectName()]));
        if (button->objectName().endsWith("ModeButton")) button->hide();
    }
    return dialog;
}

}  // namespace sodalab
