#pragma once

#include <QFileDialog>

namespace sodalab {

/// The desktop's own file dialog, or else Qt's, dressed in the theme. It deletes itself when it closes.
QFileDialog* makeFileDialog(QWidget* window, const QString& title, const QString& folder, const QString& filter);

}  // namespace sodalab
