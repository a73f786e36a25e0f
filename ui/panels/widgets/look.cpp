#include "ui/panels/widgets/look.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QPixmap>
#include <QPointer>
#include <QRegularExpression>
#include <QStyle>
#include <QSvgRenderer>
#include <QToolButton>
#include <QWidget>
#include "ui/figures/markup.h"

namespace sodalab {
namespace {

QByteArray resource(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

class ThemedIcon : public QIconEngine {
public:
    explicit ThemedIcon(QByteArray svg) : svg_(std::move(svg)) {}

    QIconEngine* clone() const override { return new ThemedIcon(svg_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
        const Theme& theme = currentTheme();
        const QColor colour = mode == QIcon::Disabled ? theme.line : blended(theme.text, theme.muted, 0.45);
        QSvgRenderer(QByteArray(svg_).replace("currentColor", colour.name().toLatin1())).render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap image(size);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        paint(&painter, image.rect(), mode, state);
        return image;
    }

private:
    QByteArray svg_;
};

QPalette paletteOf(const Theme& theme) {
    QPalette palette(theme.panel, theme.panel);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText})
        palette.setColor(role, theme.text);
    for (const auto role : {QPalette::Base, QPalette::ToolTipBase, QPalette::HighlightedText})
        palette.setColor(role, theme.paper);
    for (const auto role : {QPalette::Highlight, QPalette::Link}) palette.setColor(role, theme.accent);
    palette.setColor(QPalette::AlternateBase, theme.panel);
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    return palette;
}

auto* filled(auto* box, std::initializer_list<Placed> parts, const Framing& framing) {
    if (framing.margins) box->setContentsMargins(*framing.margins);
    box->setSpacing(framing.spacing);
    for (const Placed& slot : parts) {
        if (slot.widget != nullptr) box->addWidget(slot.widget, slot.share, slot.side);
        if (slot.layout != nullptr) box->addLayout(slot.layout, slot.share);
        if (slot.widget == nullptr && slot.layout == nullptr) box->addStretch();
    }
    return box;
}

}  // namespace

void applyTheme(const Theme& theme) {
    const std::initializer_list<std::pair<const char*, QColor>> colours = {
        {"paper", theme.paper},
        {"panel", theme.panel},
        {"line", theme.line},
        {"grid", theme.grid},
        {"text", theme.text},
        {"muted", theme.muted},
        {"accent", theme.accent},
        {"error", theme.error},
        {"hover", blended(theme.panel, theme.muted, 0.16)},
        {"accentTint", blended(theme.paper, theme.accent, 0.15)},
        {"goodTint", blended(theme.paper, theme.good, 0.16)},
        {"errorTint", blended(theme.paper, theme.error, 0.1)},
        {"warningTint", blended(theme.paper, QColor(0xF2B84B), 0.22)}};
    QString sheet = QString::fromUtf8(resource(":/window.qss"));
    for (const auto& [name, colour] : colours)
        sheet.replace(QRegularExpression(QString("@%1\\b").arg(name)), colour.name());
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
        QApplication::setFont(textFont(13));
        QApplication::setWindowIcon(themedIcon("sodalab"));
    }
    QApplication::setPalette(paletteOf(theme));
    // A new sheet gives each widget back the font that it had when the old one first met it.
    std::vector<std::pair<QPointer<QWidget>, QFont>> fonts;
    for (QWidget* widget : QApplication::allWidgets()) {
        if (widget->testAttribute(Qt::WA_SetFont)) fonts.emplace_back(widget, widget->font());
    }
    qApp->setStyleSheet(sheet);
    for (const auto& [widget, font] : fonts) {
        if (widget) widget->setFont(font);
    }
}

const Theme& currentTheme() {
    return QApplication::palette().color(QPalette::Base) == darkTheme().paper ? darkTheme() : lightTheme();
}

QIcon themedIcon(const QString& name) {
    return QIcon(new ThemedIcon(resource(":/icons/" + name + ".svg")));
}

QLabel* makeLabel(const QString& text, const char* role) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setProperty("role", role);
    return label;
}

QLabel* makeNote(const QString& name, const char* role) {
    QLabel* label = makeLabel({}, role);
    label->setObjectName(name);
    label->setWordWrap(true);
    return label;
}

QToolButton* makeButton(const QString& name, const QString& text, const QString& tip, const char* role) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setText(text);
    button->setToolTip(tip);
    button->setAccessibleName(text.isEmpty() ? tip : text);
    button->setProperty("role", role);
    button->setFocusPolicy(Qt::TabFocus);  // a click leaves Space and the arrows to the transport
    return button;
}

QToolButton* makeToggle(const QString& name, const QString& text, const QString& tip, const char* role) {
    QToolButton* button = makeButton(name, text, tip, role);
    button->setCheckable(true);
    return button;
}

QHBoxLayout* makeRow(std::initializer_list<Placed> parts, const Framing& framing) {
    return filled(new QHBoxLayout(framing.on), parts, framing);
}

QVBoxLayout* makeColumn(std::initializer_list<Placed> parts, const Framing& framing) {
    return filled(new QVBoxLayout(framing.on), parts, framing);
}

QToolButton* makeIconButton(const QString& name, const QString& icon, const QString& tip, int side) {
    QToolButton* button = makeButton(name, {}, tip, "icon");
    button->setIcon(themedIcon(icon));
    button->setIconSize({side, side});
    button->setFixedSize(side * 3 / 2 - 2, side * 3 / 2 - 2);
    return button;
}

QMenu* addMenuTo(QToolButton* button) {
    auto* menu = new QMenu(button);
    menu->setToolTipsVisible(true);
    if (!button->text().isEmpty()) button->setText(button->text() + " ▾");
    QObject::connect(menu, &QMenu::aboutToHide, button, [button] {
        button->setAttribute(Qt::WA_UnderMouse, false);  // the menu took the mouse, so the button saw it never leave
        button->update();
    });
    // popup() returns at once, where the button's own menu would run a nested event loop.
    QObject::connect(button, &QToolButton::clicked, menu,
                     [button, menu] { menu->popup(button->mapToGlobal(QPoint(0, button->height() + 2))); });
    return menu;
}

QAction* addSwitch(QMenu& menu, const QString& text, bool on, const std::function<void()>& flip) {
    QAction* action = menu.addAction(text, &menu, flip);
    action->setCheckable(true);
    action->setChecked(on);
    return action;
}

void setStyleFlag(QWidget* widget, const char* flag, bool on) {
    if (widget->property(flag).toBool() == on) return;
    widget->setProperty(flag, on);
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
    widget->update();
}

QString menuText(const std::string& text) {
    return QString::fromStdString(text).simplified().replace('&', "&&");
}

QString tipText(const QString& text) {
    return "<p>" + QString::fromStdString(mathHtml(text.toStdString())).replace('\n', "<br>") + "</p>";
}

void shareUndo(QLineEdit* field) {
    struct Filter : QObject {
        using QObject::QObject;

        bool eventFilter(QObject* watched, QEvent* event) override {
            if (event->type() != QEvent::ShortcutOverride || static_cast<QLineEdit*>(watched)->isModified())
                return false;
            const auto* key = static_cast<QKeyEvent*>(event);
            return key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo);
        }
    };
    field->installEventFilter(new Filter(field));
}

QToolButton* makePicker(const QString& name, const QString& tip, const std::function<void(QMenu&)>& fill) {
    QToolButton* button = makeButton(name, {}, tip, "picker");
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QMenu* menu = addMenuTo(button);
    QObject::connect(menu, &QMenu::aboutToShow, button, [menu, fill] {
        menu->clear();
        fill(*menu);
    });
    return button;
}

QString symbolText(const std::string& html) {
    return menuText(plainOf(html));
}

}  // namespace sodalab
