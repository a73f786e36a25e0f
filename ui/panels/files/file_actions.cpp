#include "ui/panels/files/file_actions.h"

#include <QClipboard>

#include <QGuiApplication>
#include <QMenu>
#include <QRegularExpression>
#include <sstream>

#include <QDialog>
#include <QDir>
#include <QMimeData>
#include "core/document/saving.h"
#include "core/measures/tables.h"
#include "core/run/classical_run.h"
#include "core/support/files.h"
#include "core/support/limits.h"
#include "ui/export/film.h"
#include "ui/export/handout.h"
#include "ui/export/picture.h"
#include "ui/figures/figure_csv.h"
#include "ui/figures/passages.h"
#include "ui/panels/files/import_dialog.h"
#include "ui/panels/widgets/file_dialog.h"
#include "ui/panels/widgets/question.h"
#include "ui/panels/window/banner.h"
#include "ui/session/recent_files.h"
#include "ui/session/training_edits.h"

namespace sodalab {
namespace {

using Warnings = std::vector<std::string>;

QString suffixOf(const Page& page) {
    return QString::fromStdString("-" + (page.cells.size() == 1 ? page.cells.front().view : dashboardView));
}

QString nameOf(const std::filesystem::path& path) {
    return QString::fromStdString(path.filename().string());
}

bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b) {
    std::error_code ignored;
    return std::filesystem::equivalent(a, b, ignored);
}

}  // namespace

FileActions::FileActions(Session& session, QWidget* window)
    : session_(session), window_(window), folder_(QDir::currentPath()) {
    writers_.setMaxThreadCount(1);
    connect(&longExport_, &LongExport::ended, this,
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
        open(dialog->selectedFiles().front().toStdString());
    });
    dialog->open();
}

void FileActions::open(const std::filesystem::path& path) {
    guarded([&] {
        const std::string extension = extensionOf(path);
        if (extension == ".csv" || extension == ".tsv" || extension == ".txt") {
            offerColumns(path);
        } else if (holdsIdxFiles(path)) {
            adopt({trainingScenario(std::filesystem::absolute(path / "").parent_path().generic_string()), {}});
        } else {
            adopt(openScenario(path.string(), {}, Doubts::Keep));
        }
        rememberFile(path);
    });
}

void FileActions::adopt(OpenedScenario opened, const std::function<void()>& then) {
    Document& document = session_.document;
    commitTyping(window_);
    opened.inputs.addDataOf(opened.scenario);
    if (!document.holdsWork()) return replaceScenario(std::move(opened), false, then);
    const auto onceSaved = [this, opened, then] {
        // What was read from the same file is older than what has just been saved to it.
        if (!isSameFile(opened.file, session_.document.file())) replaceScenario(opened, false, then);
    };
    ask(window_,
        "Save your changes to " + quotedName(document.unsavedWork().back().name()) +
            " before opening another scenario?",
        {{QMessageBox::Save, "Save", [this, onceSaved] { save(onceSaved); }},
         {QMessageBox::Discard, "Discard", [this, opened, then] { replaceScenario(opened, true, then); }}});
}

void FileActions::replaceScenario(OpenedScenario opened, bool discarding, const std::function<void()>& then) {
    guarded([&] {
        const std::vector<InputError> faults = opened.faults;
        const bool forgets = discarding && session_.document.holdsWork();
        session_.document.open(std::move(opened));
        if (forgets) session_.document.forgetAbandonedWork();
        if (!faults.empty()) emit failed(linesOf(faults));
        if (then) then();
    });
}

void FileActions::offerColumns(const Path& file) {
    auto* dialog =
        new ImportDialog(file, window_, session_.document.traits().hasSamples ? TableUse::Train : TableUse::Track);
    connect(dialog, &ImportDialog::imported, this, [this](const Scenario& scenario) {
        guarded([&] { adopt({scenario, {}}); });
    });
    dialog->open();
}

InputFiles FileActions::inputsWhile(Writing writing) const {
    const Document& document = session_.document;
    InputFiles inputs = document.inputs();
    inputs.addDataOf(document.lesson());
    inputs.addDataOf(document.scenario());
    if (writing == Writing::Export) inputs.add(document.file());
    return inputs;
}

/// The dialog has asked only about the name as typed. Qt's own default suffix would be added after GTK's question.
void FileActions::useTarget(Writing writing, Path target, const std::string& extension,
                            const std::function<void(const Path&)>& use) {
    const bool lacksSuffix = !extension.empty() && !target.has_extension();
    if (lacksSuffix) target += "." + extension;
    const std::vector<Path> frames = extension.empty() ? framesIn(target) : std::vector<Path>();
    const InputFiles inputs = inputsWhile(writing);
    inputs.refuseAsTarget(target);
    for (const Path& frame : frames) inputs.refuseAsTarget(frame);
    std::error_code ignored;
    if (frames.empty() && !(lacksSuffix && std::filesystem::exists(target, ignored))) return use(target);
    ask(window_,
        quotedName(target.filename().string()) +
            (frames.empty() ? " exists already.\n\nReplace it?" : " holds frames already.\n\nReplace them?"),
        {{QMessageBox::Discard, "Replace", [use, target] { use(target); }}});
}

void FileActions::chooseTarget(Writing writing, const QString& title, const QString& suffix, const QString& extension,
                               const std::function<void(const Path&)>& use) {
    const Document& document = session_.document;
    QString stem =
        QString::fromStdString(document.file().empty() ? document.lesson().title : document.file().stem().string());
    if (document.file().empty())
        stem = stem.toLower().split(QRegularExpression("\\W+"), Qt::SkipEmptyParts).mid(0, 6).join('-');
    const QString filter = extension.isEmpty() ? "A new folder for the frames (*)"
                                               : QString("%1 files (*.%2)").arg(extension.toUpper(), extension);
    auto* dialog = makeFileDialog(window_, title, folder_, filter);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile((stem.isEmpty() ? "game" : stem) + suffix + (extension.isEmpty() ? "-frames" : "." + extension));
    connect(dialog, &QDialog::accepted, this, [this, dialog, writing, extension, use] {
        folder_ = dialog->directory().path();
        guarded(
            [&] { useTarget(writing, dialog->selectedFiles().front().toStdString(), extension.toStdString(), use); });
    });
    dialog->open();
}

void FileActions::saveTo(const Path& file, const std::function<void()>& then) {
    // Any other file is one that the user has just agreed to replace.
    if (!isSameFile(file, session_.document.file()) || !session_.document.fileHasChanged())
        return saveUnasked(file, then);
    ask(window_,
        quotedName(file.filename().string()) +
            " has been changed by another program or window.\n\nSaving over it drops those changes.",
        {{QMessageBox::Save, "Save a copy…",
          [this, then] {
              folder_ =
                  QString::fromStdString(std::filesystem::absolute(session_.document.file()).parent_path().string());
              chooseTarget(Writing::Scenario, "Save a copy", "-copy", "toml",
                           [this, then](const Path& copy) { saveTo(copy, then); });
          }},
         {QMessageBox::Discard, "Save over it", [this, file, then] { saveUnasked(file, then); }}});
}

void FileActions::saveUnasked(const Path& file, const std::function<void()>& then) {
    guarded([&] {
        session_.document.save(file);
        rememberFile(file);
        emit done("Saved " + nameOf(file));
        if (const auto faults = faultsInFormulas(session_.document.lesson()); !faults.empty())
            emit failed(linesOf(faults));
        if (session_.document.strayed()) {
            emit failed(
                "The lesson is saved, without the changes made in this step. To keep them, choose Update or Add this "
                "as a step in the side panel's Lesson tab, and save again.");
        }
        if (then) then();
    });
}

void FileActions::save(const std::function<void()>& then) {
    commitTyping(window_);
    if (session_.document.file().empty()) return saveAs(then);
    saveTo(Path(session_.document.file()), then);
}

void FileActions::saveAs(const std::function<void()>& then) {
    chooseTarget(Writing::Scenario, "Save the scenario", {}, "toml",
                 [this, then](const Path& file) { saveTo(file, then); });
}

void FileActions::exportTo(const QString& suffix, const QString& extension,
                           const std::function<Warnings(const Path&)>& write) {
    chooseTarget(Writing::Export, "Export", suffix, extension,
                 [this, write](const Path& file) { writeInBackground(file, [write, file] { return write(file); }); });
}

void FileActions::writeInBackground(const Path& file, const std::function<Warnings()>& write) {
    ++writing_;
    writers_.start([this, write, file] {
        Warnings problems;
        bool written = false;
        try {
            problems = write();
            written = true;
        } catch (const std::exception& error) {
            problems = {error.what()};
        }
        const auto report = [this, file, problems, written] {
            if (written) emit done("Exported " + nameOf(file));
            QStringList lines;
            for (const std::string& problem : problems) lines << QString::fromStdString(problem);
            if (!lines.isEmpty()) emit failed(lines.join('\n'));
            if (!written) afterWriting_ = nullptr;
            if (--writing_ == 0 && afterWriting_) std::exchange(afterWriting_, nullptr)();
        };
        later(this, report);
    });
}

void FileActions::exportPicture(const Page& page, const PictureFormat& format, const QString& extension) {
    chooseTarget(Writing::Export, "Export", suffixOf(page), extension,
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
    chooseTarget(Writing::Export, "Export", suffixOf(page), extension,
                 [this, page, spec, run = session_.runs.run()](const Path& file) {
                     guarded([&] {
                         AnimationSpec named = spec;
                         named.target = file;
                         if (spec.kind != FilmKind::Frames) named.kind = filmKindOf(file);
                         longExport_.start("animation", file, [=](const OnGuiThread& onGuiThread, const Job& job) {
                             writeAnimation(*run, page, named, onGuiThread, job);
                         });
                     });
                 });
}

void FileActions::exportHandout(const QString& extension) {
    commitTyping(window_);
    chooseTarget(Writing::Export, "Export a handout", "-handout", extension,
                 [this, lesson = session_.document.lesson()](const Path& file) {
                     guarded([&] {
                         longExport_.start("handout", file, [=](const OnGuiThread& onGuiThread, const Job& job) {
                             writeHandout(lesson, file, onGuiThread, job);
                         });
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
        const Run whole = withClassical(withVariation(*run, Effort::Refined), depthAskedBy(*run->setup));
        writeFile(file, [&](std::ostream& out) { writeRoundsCsv(whole, out); });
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
