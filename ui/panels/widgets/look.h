#pragma once

#include <QBoxLayout>
#include <QIcon>
#include <QString>

#include <functional>
#include <optional>
#include "ui/render/theme.h"

class QAction;
class QLabel;
class QLineEdit;
class QMenu;
class QToolButton;

/// The window's theme, and small widgets made to match it.
namespace sodalab {

void applyTheme(const Theme& theme);
const Theme& currentTheme();

/// An icon of the resources, in the colour of the theme's text.
QIcon themedIcon(const QString& name);

/// `role` chooses a rule of the style sheet.
QLabel* makeLabel(const QString& text, const char* role = "");
/// An empty label that wraps its words.
QLabel* makeNote(const QString& name, const char* role = "");
QToolButton* makeButton(const QString& name, const QString& text, const QString& tip, const char* role = "");
/// A button that stays down.
QToolButton* makeToggle(const QString& name, const QString& text, const QString& tip, const char* role = "");
QToolButton* makeIconButton(const QString& name, const QString& icon, const QString& tip, int side = 16);
/// Gives the button a menu, and an arrow if it has text.
QMenu* addMenuTo(QToolButton* button);

/// A widget or a layout in a row or a column, with its share of the spare room.
struct Placed {
    Placed() = default;
    Placed(QWidget* given, int part = 0, Qt::Alignment where = {}) : widget(given), share(part), side(where) {}
    Placed(QLayout* given, int part = 0) : layout(given), share(part) {}

    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int share = 0;
    Qt::Alignment side;
};

inline const Placed emptyRoom;  // it stretches

/// What is not given is the style's.
struct Framing {
    QWidget* on = nullptr;
    std::optional<QMargins> margins{};
    int spacing = -1;
};

QHBoxLayout* makeRow(std::initializer_list<Placed> parts, const Framing& framing = {});
QVBoxLayout* makeColumn(std::initializer_list<Placed> parts, const Framing& framing = {});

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
/// Mathematics in HTML as a menu can show it: ηₓ.
QString symbolText(const std::string& html);

}  // namespace sodalab
