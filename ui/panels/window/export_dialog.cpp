#include "ui/panels/window/export_dialog.h"

#include <fmt/core.h>
#include <QAbstractButton>
#include <QButtonGroup>
#include <QFormLayout>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPixmap>
#include <QPushButton>
#include <QToolButton>
#include "core/support/numbers.h"
#include "ui/export/film.h"
#include "ui/export/picture.h"
#include "ui/figures/views.h"
#include "ui/panels/explore/explore_page.h"
#include "ui/panels/files/file_actions.h"
#include "ui/panels/watch/watch_page.h"
#include "ui/panels/widgets/look.h"

namespace sodalab {
namespace {

constexpr QSize previewSize(620, 420);

std::optional<double> numberIn(const QLineEdit& field, double least, double most) {
    if (field.text().trimmed().isEmpty()) return std::nullopt;
    const std::optional<double> number = parseTypedNumber(field.text().toStdString());
    if (number && *number >= least && *number <= most) return number;
    throw InputError(field.accessibleName().toStdString(),
                     fmt::format("write a number from {} to {}, or leave it empty", least, most));
}

std::optional<int> roundIn(const QLineEdit& field, int rounds) {
    const std::optional<double> round = numberIn(field, 1, rounds);
    return round ? std::optional(qRound(*round)) : std::nullopt;
}

}  // namespace

ExportDialog::ExportDialog(Session& session, WatchPage& watch, ExplorePage& explore, FileActions& files,
                           QWidget* window)
    : QDialog(window),
      session_(session),
      watch_(watch),
      explore_(explore),
      files_(files),
      preview_(new QLabel),
      summary_(makeNote("exportSummary", "muted")),
      copy_(new QPushButton("Copy")),
      save_(new QPushButton("Save…")) {
    setObjectName("exportDialog");
    preview_->setObjectName("preview");
    preview_->setFixedSize(previewSize + QSize(24, 24));
    preview_->setAlignment(Qt::AlignCenter);
    copy_->setObjectName("copyExport");
    save_->setObjectName("saveExport");
    save_->setDefault(true);
    auto* cancel = new QPushButton("Cancel");

    makeRow({preview_, makeColumn({makeForm(), emptyRoom, summary_, makeRow({emptyRoom, cancel, copy_, save_})})},
            {.on = this, .spacing = 16});
    setFixedSize(1080, previewSize.height() + 48);

    pause_.setSingleShot(true);
    pause_.setInterval(150);
    connect(&pause_, &QTimer::timeout, this, &ExportDialog::refresh);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(copy_, &QPushButton::clicked, this, [this] { submit(true); });
    connect(save_, &QPushButton::clicked, this, [this] { submit(false); });
}

QFormLayout* ExportDialog::makeForm() {
    form_ = new QFormLayout;
    form_->setVerticalSpacing(7);
    viewGrid_ = new QGridLayout;
    viewGrid_->setSpacing(2);
    for (const View& view : allViews()) {
        if (view.kind != View::Kind::OfRun) continue;
        QToolButton* button = viewButtons_[view.name] =
            makeToggle(QString::fromStdString("export-" + view.name), menuText(view.label), {}, "choice");
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        connect(button, &QToolButton::clicked, this, &ExportDialog::refresh);
        viewGrid_->addWidget(button, 0, 0);
    }
    form_->addRow("Views", viewGrid_);
    kinds_ = addChoices("File", {"PNG", "SVG", "PDF", "GIF", "MP4", "Frames"});
    themes_ = addChoices("Theme", {"Light", "Dark"});
    themes_->button(currentTheme().dark ? 1 : 0)->setChecked(true);

    QToolButton* presets = makeButton("sizes", "Usual", "Common sizes");
    QMenu* menu = addMenuTo(presets);
    size_ = addField("Size", "exportSize", "1200x800", presets);
    for (const auto& [label, size] : {std::pair{"One column of a paper", "85x60mm"},
                                      {"Both columns", "175x70mm"},
                                      {"A page's width", "175x120mm"},
                                      {"A slide", "1920x1080"},
                                      {"A web page", "960x540"}}) {
        menu->addAction(QString("%1\t%2").arg(label, size), this, [this, text = size] { size_->setText(text); });
    }
    font_ = addField("Font size", "exportFont", {});
    dpi_ = addField("Dots per inch", "exportDpi", {});
    first_ = addField("From round", "exportFrom", "1");
    last_ = addField("To round", "exportTo", "the last");
    seconds_ = addField("Seconds", "exportSeconds", "as in the window, up to 20");
    return form_;
}

QButtonGroup* ExportDialog::addChoices(const QString& label, const QStringList& choices) {
    auto* group = new QButtonGroup(this);
    auto* row = makeRow({}, {.spacing = 2});
    for (const QString& choice : choices) {
        QToolButton* button = makeToggle("as" + choice, choice, {}, "choice");
        group->addButton(button, row->count());
        row->addWidget(button);
    }
    row->addStretch();
    group->button(0)->setChecked(true);
    connect(group, &QButtonGroup::idToggled, &pause_, qOverload<>(&QTimer::start));
    form_->addRow(label, row);
    return group;
}

QLineEdit* ExportDialog::addField(const QString& label, const QString& name, const QString& placeholder,
                                  QToolButton* beside) {
    auto* holder = new QWidget;
    holder->setObjectName(name);
    auto* field = new QLineEdit;
    field->setAccessibleName(label);
    field->setPlaceholderText(placeholder);
    auto* row = makeRow({field}, {.on = holder, .margins = QMargins()});
    if (beside != nullptr) row->addWidget(beside);
    form_->addRow(label, holder);
    connect(field, &QLineEdit::textChanged, &pause_, qOverload<>(&QTimer::start));
    return field;
}

void ExportDialog::offer(const std::vector<std::string>& views) {
    session_.playhead.setPlaying(false);  // so that the file is the preview
    ofSweep_ = session_.pages.shown() == MainPage::Explore;
    setWindowTitle(ofSweep_ ? "Export a figure" : "Export a figure or an animation");
    if (ofSweep_ && isFilm()) kinds_->button(0)->setChecked(true);
    for (QAbstractButton* button : kinds_->buttons())
        button->setHidden(ofSweep_ && !isPictureKind("." + button->text().toLower().toStdString()));
    form_->setRowVisible(0, !ofSweep_);
    for (const auto& entry : viewButtons_) entry.second->hide();
    for (int place = 0; const std::string& view : viewsFor(session_.document.traits())) {
        QToolButton* button = viewButtons_.at(view);
        button->setVisible(!ofSweep_);
        viewGrid_->removeWidget(button);
        viewGrid_->addWidget(button, place / 3, place % 3);
        ++place;
        button->setEnabled(std::ranges::count(watch_.views(), view) > 0);
        button->setToolTip(button->isEnabled() ? "" : "Put it on the page first, under Views");
        button->setChecked(std::ranges::count(views, view) > 0);
    }
    refresh();
    open();
}

QString ExportDialog::kind() const {
    return kinds_->checkedButton()->text().toLower();
}

std::optional<FilmKind> ExportDialog::filmKind() const {
    if (isPictureKind("." + kind().toStdString())) return std::nullopt;
    return kind() == "gif" ? FilmKind::Gif : (kind() == "mp4" ? FilmKind::Mp4 : FilmKind::Frames);
}

std::vector<std::string> ExportDialog::views() const {
    if (ofSweep_) return {sweepView};
    std::vector<std::string> chosen = watch_.views();
    std::erase_if(chosen, [this](const std::string& view) { return !viewButtons_.at(view)->isChecked(); });
    return chosen;
}

AnimationSpec ExportDialog::spec() const {
    AnimationSpec wanted;
    wanted.kind = filmKind().value_or(FilmKind::Frames);
    const QString size = size_->text().trimmed().isEmpty() ? size_->placeholderText() : size_->text();
    wanted.format = pictureFormat(size.toStdString(), kind() == "png" ? numberIn(*dpi_, 10, 4800) : std::nullopt,
                                  numberIn(*font_, 2, 400), views().size());
    wanted.format.theme = themes_->checkedId() == 1 ? &darkTheme() : &lightTheme();
    if (!isFilm()) return wanted;
    if (wanted.kind == FilmKind::Mp4) ffmpegProgram();
    wanted.firstRound = roundIn(*first_, session_.playhead.rounds());
    wanted.lastRound = roundIn(*last_, session_.playhead.rounds());
    wanted.seconds = numberIn(*seconds_, 1, 3600);
    return wanted;
}

Page ExportDialog::page(const PictureFormat& format) const {
    std::optional<Page> page = ofSweep_ ? explore_.page() : watch_.page(views(), format.pixels);
    if (!page)
        throw InputError("", views().empty() ? "Choose at least one view."
                                             : "The views are still being drawn; try again in a moment.");
    return std::move(*page);
}

void ExportDialog::refresh() {
    pause_.stop();
    size_->setPlaceholderText(defaultSize(filmKind(), views().size()));
    form_->setRowVisible(dpi_->parentWidget(), kind() == "png");
    for (QLineEdit* field : {first_, last_, seconds_}) form_->setRowVisible(field->parentWidget(), isFilm());
    bool valid = true;
    try {
        const AnimationSpec wanted = spec();
        PictureFormat small = wanted.format;
        font_->setPlaceholderText(QString::fromStdString(roundedText(small.fontPoints, 3) + " points"));
        dpi_->setPlaceholderText(QString::number(small.dpi));
        const QSizeF paper = small.paperSize();
        std::string summary = fmt::format("{} × {} pixels, or {:.0f} × {:.0f} mm", small.pixels.width(),
                                          small.pixels.height(), paper.width(), paper.height());
        if (isFilm() && session_.runs.run())
            summary += fmt::format("; {} frames", frameMoments(*session_.runs.run(), wanted).size());

        small.pixels = small.pixels.scaled(previewSize * devicePixelRatio(), Qt::KeepAspectRatio).expandedTo({1, 1});
        small.dpi *= 1.0 * small.pixels.width() / wanted.format.pixels.width();
        QImage picture = drawPage(page(wanted.format), small);
        picture.setDevicePixelRatio(devicePixelRatio());
        preview_->setPixmap(QPixmap::fromImage(picture));
        summary_->setText(QString::fromStdString(summary));
    } catch (const InputError& error) {
        valid = false;
        summary_->setText(QString::fromUtf8(error.what()));
    }
    setStyleFlag(summary_, "wrong", !valid);
    save_->setEnabled(valid);
    copy_->setEnabled(valid && !isFilm());
}

void ExportDialog::submit(bool toClipboard) {
    refresh();
    if (!save_->isEnabled()) return;
    const AnimationSpec wanted = spec();
    const Page shown = page(wanted.format);
    accept();
    if (toClipboard) return files_.copyPicture(shown, wanted.format, kind() == "svg");
    isFilm() ? files_.exportAnimation(shown, wanted) : files_.exportPicture(shown, wanted.format, kind());
}

}  // namespace sodalab
