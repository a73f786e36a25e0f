#include "ui/panels/file_actions.h"

#include <QClipboard>

#include <QGuiApplication>
#include <QMenu>
#include <QRegularExpression>
#include <sstream>

#include <QDialog>
#include <QDir>
#include <QMimeData>
#include "core/run/tables.h"
#include "core/support/files.h"
#include "core/support/limits.h"
#include "ui/export/picture.h"
#include "ui/figures/figure_csv.h"
#include "ui/panels/file_dialog.h"
#include "ui/panels/import_dialog.h"
#include "ui/panels/look.h"
#include "ui/session/game_edits.h"
#include "ui/session/picture_file.h"
#include "ui/session/recent_files.h"

namespace sodalab {
namespace {

using Warnings = std::vector<std::string>;

QString suffixOf(const Page& page) {
    return QString::fromStdString("-" + (page.cells.size() == 1 ? page.cells.front().view : "dashboard"));
}

QString nameOf(const std::filesystem::path& path) {
    return QString::fromStdString(path.filename().string());
}

}  // namespace

FileActions::FileActions(Session& session, QWidget* window)
    : session_(session), window_(window), folder_(QDir::currentPath()) {
    writers_.setMaxThreadCount(1);
    connect(&animation_, &AnimationExport::ended, this,
            [this](const QString& message, bool problem) { problem ? emit failed(message) : emit done(message); });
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
                       "Scenarios, exported pictures and tables (*.toml *.png *.svg *.csv *.tsv *.txt);;All files (*)");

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
        if (extension == ".csv" || extension == ".tsv" || extension == ".txt") {
            offerColumns(name.toStdString());
        } else {
            adopt(openScenario(name.toStdString()));
        }
        rememberFile(name);
    });
}

void FileActions::adopt(OpenedScenario opened) {
    const std::vector<InputError> faults = opened.faults;
    session_.document.open(std::move(opened));
    if (!faults.empty()) emit failed(QString::fromUtf8(faults.front().what()));
}

void FileActions::offerColumns(const Path& file) {
    auto* dialog = new ImportDialog(file, window_);
    connect(dialog, &ImportDialog::imported, this, [this](const Scenario& scenario) {
        guarded([&] { adopt({scenario, {}}); });
    });
    dialog->open();
}

void FileActions::chooseTarget(const QString& title, const QString& suffix, const QString& extension,
                               const std::function<void(const Path&)>& use) {
    const Document& document = session_.document;
    QString stem =
        QString::fromStdString(document.file().empty() ? document.scenario().title : document.file().stem().string());
    if (document.file().empty())
        stem = stem.toLower().split(QRegularExpression("\\W+"), Qt::SkipEmptyParts).mid(0, 6).join('-');
    const QString filter = extension.isEmpty() ? "A new folder for the frames (*)"
                                               : QString("%1 files (*.%2)").arg(extension.toUpper(), extension);
    auto* dialog = makeFileDialog(window_, title, folder_, filter);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(extension);
    dialog->selectFile((stem.isEmpty() ? "game" : stem) + suffix + (extension.isEmpty() ? "-frames" : "." + extension));
    connect(dialog, &QDialog::accepted, this, [this, dialog, use] {
        folder_ = dialog->directory().path();
        use(dialog->selectedFiles().front().toStdString());
    });
    dialog->open();
}

void FileActions::saveTo(const Path& file, const std::function<void()>& then) {
    guarded([&] {
        session_.document.save(file);
        rememberFile(QString::fromStdString(file.string()));
        emit done("Saved " + nameOf(file));
        if (session_.document.strayed()) {
            emit failed(
                "The lesson is saved, without the changes made in this step. To keep them, choose Update or Add this "
                "as a step in the side panel's Lesson tab, and save again.");
        }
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
    chooseTarget("Export", suffix, extension,
                 [this, write](const Path& file) { writeInBackground(file, [write, file] { return write(file); }); });
}

void FileActions::writeInBackground(const Path& file, const std::function<Warnings()>& write) {
    writers_.start([this, write, file] {
        guarded([&] {  // signals from this thread are queued for their receivers
            const Warnings warnings = write();
            emit done("Exported " + nameOf(file));
            for (const std::string& warning : warnings) emit failed(QString::fromStdString(warning));
        });
    });
}

void FileActions::exportPicture(const Page& page, const PictureFormat& format, const QString& extension) {
    chooseTarget("Export", suffixOf(page), extension,
                 [this, page, format, setup = page.sweep ? nullptr : session_.runs.run()->setup](const Path& file) {
                     guarded([&] {
                         if (!isPictureKind(extensionOf(file)))
                             throw InputError(
                                 file.string(),
                                 "a picture's name ends in .png, .svg or .pdf; export it again under such a name");
                         writeInBackground(file, pictureWriter(page, format, setup, file));
                     });
                 });
}

void FileActions::exportAnimation(const Page& page, const AnimationSpec& spec) {
    const QString extension = spec.kind == FilmKind::Gif ? "gif" : (spec.kind == FilmKind::Mp4 ? "mp4" : "");
    chooseTarget("Export", suffixOf(page), extension, [this, page, spec, run = session_.runs.run()](const Path& file) {
        guarded([&] {
            AnimationSpec named = spec;
            named.target = file;
            if (spec.kind != FilmKind::Frames) named.kind = filmKindOf(file);
            animation_.start(run, page, named);
        });
    });
}

void FileActions::exportNumbers(const Page& page) {
    exportTo(suffixOf(page), "csv", [views = page.views](const Path& file) {
        writeFile(file, [&](std::ostream& out) { writeFiguresCsv(views, out); });
        return Warnings();
    });
}

void FileActions::copyPicture(const Page& page, const PictureFormat& format, bool vectors) {
    guarded([&] {
        auto contents = std::make_unique<QMimeData>();
        contents->setImageData(drawPage(page, format));
        if (vectors) contents->setData("image/svg+xml", svgOf(page, format));
        QGuiApplication::clipboard()->setMimeData(contents.release());
        emit done("Copied to the clipboard");
    });
}

void FileActions::copyNumbers(const Page& page) {
    std::ostringstream table;
    writeFiguresCsv(page.views, table);
    QGuiApplication::clipboard()->setText(QString::fromStdString(table.str()));
    emit done("Copied to the clipboard");
}

void FileActions::exportRounds() {
    exportTo("-rounds", "csv", [run = session_.runs.run()](const Path& file) {
        // A table never holds the provisional variation.
        writeFile(file, [&](std::ostream& out) { writeRoundsCsv(withVariation(*run, Effort::Refined), out); });
        return Warnings();
    });
}

void FileActions::exportSweepTable() {
    if (!session_.sweeps.results()) return;
    exportTo("-runs", "csv", [results = session_.sweeps.results()](const Path& file) {
        const bool whole = results->isComplete();
        writeFile(file, [&](std::ostream& out) { results->writeCsv(out); });
        return whole ? Warnings() : Warnings{"the sweep is unfinished, so the table holds only its finished runs"};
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
