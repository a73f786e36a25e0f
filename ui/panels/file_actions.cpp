#include "ui/panels/file_actions.h"

#include <QClipboard>

#include <QGuiApplication>
#include <QMenu>
#include <QRegularExpression>
#include <sstream>

#include "core/run/tables.h"
#include "core/support/files.h"
#include "core/support/limits.h"
#include "ui/figures/figure_csv.h"
#include "ui/panels/file_dialog.h"
#include "ui/panels/look.h"
#include "ui/session/game_edits.h"
#include "ui/session/picture_file.h"

namespace sodalab {
namespace {

using Warnings = std::vector<std::string>;

QImage pictureOf(const Page& page) {
    const bool alone = page.cells.size() == 1;
    return drawPage(page, {alone ? QSize(1800, 1200) : QSize(2640, 1650), 192, alone ? 12.0 : 9.75, &currentTheme()});
}

QString nameOf(const std::filesystem::path& path) {
    return QString::fromStdString(path.filename().string());
}

}  // namespace

FileActions::FileActions(Session& session, QWidget* window)
    : session_(session), window_(window), folder_(QDir::currentPath()) {
    writers_.setMaxThreadCount(1);
}

void FileActions::guarded(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::exception& error) {
        emit failed(QString::fromUtf8(error.what()));
    }
}

void FileActions::chooseAndOpen() {
    auto* dialog =
        makeFileDialog(window_, "Open", folder_,
                       "Scenarios, exported pictures and tables (*.toml *.png *.csv *.tsv *.txt);;All files (*)");

    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        folder_ = dialog->directory().path();
        open(dialog->selectedFiles().front());
    });
    dialog->open();
}

void FileActions::open(const QString& name) {
    guarded([&] {
        const std::string extension = extensionOf(name.toStdString());
        if (extension == ".csv" || extension == ".tsv" || extension == ".txt") return offerColumns(name.toStdString());
        adopt(openScenario(name.toStdString()));
    });
}

void FileActions::adopt(OpenedScenario opened) {
    session_.document.open(std::move(opened));
    session_.playhead.setPlaying(true);
}

void FileActions::offerColumns(const Path& file) {
    const auto table =
        std::make_shared<const DataFile>(file.string(), readTextFile(file, "data file", limits::dataBytes));
    const std::vector<std::string> headers = numericColumns(*table);
    auto* menu = new QMenu(window_);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction("Track which column of " + menuText(file.filename().string()) + "?")->setEnabled(false);
    for (const std::string& header : headers) {
        menu->addAction(menuText(header), this, [this, file, table, header] {
            guarded([&] { adopt({trackingScenario(file, table, header), {}}); });
        });
    }
    menu->popup(window_->mapToGlobal(window_->rect().center()) - QRect({}, menu->sizeHint()).center());
}

void FileActions::chooseTarget(const QString& title, const QString& suffix, const QString& extension,
                               const std::function<void(const Path&)>& use) {
    const Document& document = session_.document;
    QString stem =
        QString::fromStdString(document.file().empty() ? document.scenario().title : document.file().stem().string());
    if (document.file().empty())
        stem = stem.toLower().split(QRegularExpression("\\W+"), Qt::SkipEmptyParts).mid(0, 6).join('-');
    auto* dialog =
        makeFileDialog(window_, title, folder_, QString("%1 files (*.%2)").arg(extension.toUpper(), extension));

    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(extension);
    dialog->selectFile((stem.isEmpty() ? "game" : stem) + suffix + "." + extension);
    connect(dialog, &QDialog::accepted, this, [this, dialog, use] {
        folder_ = dialog->directory().path();
        use(dialog->selectedFiles().front().toStdString());
    });
    dialog->open();
}

void FileActions::saveTo(const Path& file, const std::function<void()>& then) {
    guarded([&] {
        session_.document.save(file);
        emit done("Saved " + nameOf(file));
        if (then) then();
    });
}

void FileActions::save(const std::function<void()>& then) {
    if (session_.document.file().empty()) return saveAs(then);
    saveTo(Path(session_.document.file()), then);
}

void FileActions::saveAs(const std::function<void()>& then) {
    chooseTarget("Save the scenario", {}, "toml", [this, then](const Path& file) { saveTo(file, then); });
}

void FileActions::exportTo(const QString& suffix, const QString& extension,
                           const std::function<Warnings(const Path&)>& write) {
    chooseTarget("Export", suffix, extension, [this, write](const Path& file) {
        writers_.start([this, write, file] {
            guarded([&] {  // signals from this thread are queued for their receivers
                const Warnings warnings = write(file);
                emit done("Exported " + nameOf(file));
                for (const std::string& warning : warnings) emit failed(QString::fromStdString(warning));
            });
        });
    });
}

void FileActions::exportPage(const Page& page, const QString& view, const QString& extension) {
    if (extension == "csv") {
        return exportTo("-" + view, extension, [views = page.views](const Path& file) {
            writeFile(file, [&](std::ostream& out) { writeFiguresCsv(views, out); });
            return Warnings();
        });
    }
    guarded([&] {
        exportTo("-" + view, extension,
                 [picture = pictureOf(page), setup = session_.runs.run()->setup](const Path& file) {
                     Warnings warnings;
                     savePng(picture, resolvedScenarioText(*setup, warnings), file);
                     return warnings;
                 });
    });
}

void FileActions::copyPage(const Page& page, const QString& extension) {
    guarded([&] {
        if (extension == "png") {
            QGuiApplication::clipboard()->setImage(pictureOf(page));
        } else {
            std::ostringstream table;
            writeFiguresCsv(page.views, table);
            QGuiApplication::clipboard()->setText(QString::fromStdString(table.str()));
        }
        emit done("Copied to the clipboard");
    });
}

void FileActions::exportRounds() {
    exportTo("-rounds", "csv", [run = session_.runs.run()](const Path& file) {
        // A table never holds the provisional variation.
        writeFile(file, [&](std::ostream& out) { writeRoundsCsv(withVariation(*run, Effort::Refined), out); });
        return Warnings();
    });
}

void FileActions::exportResolvedScenario() {
    exportTo("-resolved", "toml", [setup = session_.runs.run()->setup](const Path& file) {
        Warnings warnings;
        writeFile(file, resolvedScenarioText(*setup, warnings));
        return warnings;
    });
}

}  // namespace sodalab
