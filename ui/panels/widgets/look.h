#pragma once

#include <QIcon>
#include <QString>

#include <functional>
#include "ui/render/theme.h"

class QAction;
class QLabel;
class QLineEdit;
class QMenu;
class QToolButton;
class QWidget;

/// The window's theme, and small widgets made to match it.
namespace sodalab {

void applyTheme(const Theme& theme);
const Theme& currentTheme();

/// An icon of the resources, in the colour of the theme's text.
QIcon themedIcon(const QString& name);

/// `role` chooses a rule of the style sheet.
QLabel* makeLabel(const QString& text, const char* role = "");
QToolButton* makeButton(const QString& name, const QString& text, const QString& tip, const char* role = "");
QToolButton* makeIconButton(const QString& name, const QString& icon, const QString& tip, int side = 16);
/// Gives the button a menu, and an arrow if it has text.
QMenu* addMenuTo(QToolButton* button);

/// A wide button that names a choice. Its menu is filled anew each time that it opens.
QToolButton* makePicker(const QString& name, const QString& tip, const std::function<void(QMenu&)>& fill);

/// A field keeps Ctrl+Z for itself, even with no typing to undo. This passes it on to the document then.
void shareUndo(QLineEdit* field);

/// An entry with a mark that shows whether it is on.
QAction* addSwitch(QMenu& menu, const QString& text, bool on, const std::function<void()>& flip);

/// Sets a property that the style sheet looks at.
void setStyleFlag(QWidget* widget, const char* flag, bool on);
/// Users' text as it must be given to a menu or a tooltip to stay text.
QString menuText(const std::string& text);
QString tipText(const QString& text);

}  // namespace sodalab
