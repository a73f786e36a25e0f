#pragma once

#include <QObject>
#include <QThreadPool>

#include <QWidget>
#include "ui/panels/files/long_export.h"
#include "ui/render/page.h"
#include "ui/session/session.h"

namespace sodalab {

/// Opening, saving and exporting, with the dialogs that they need. A failure is reported and changes nothing.
class FileActions : public QObject {
    Q_OBJECT

public:
    FileActions(Session& session, QWidget* window);

    void chooseAndOpen();
    /// A scenario, an exported picture, a folder of IDX files, or a table, whose columns are then offered.
    void open(const std::filesystem::path& path);
    /// Asks first if that would replace unsaved work. `then` is called once it is open.
    void adopt(OpenedScenario opened, const std::function<void()>& then = {});
    /// Both ask first if something else has changed the file. `then` is called once it is saved.
    void save(const std::function<void()>& then = {});
    void saveAs(const std::function<void()>& then = {});

    void exportPicture(const Page& page, const PictureFormat& format, const QString& extension);
    /// The spec's target is asked for.
    void exportAnimation(const Page& page, const AnimationSpec& spec);
    void exportNumbers(const Page& page);
    /// As a bitmap, and with `vectors` as SVG too, for the programs that paste it.
    void copyPicture(const Page& page, const PictureFormat& format, bool vectors);
    void copyNumbers(const Page& page);
    /// Of the whole lesson, as "pdf" or "html".
    void exportHandout(const QString& extension);
    LongExport& longExport() { return longExport_; }
    void exportRounds();
    void exportSweepTable();
    void exportResolvedScenario();
    /// Whether a picture or a table is being written.
    bool isWriting() const { return writing_ > 0; }
    /// Calls it when they are all written, unless one fails.
    void afterWriting(std::function<void()> then) { afterWriting_ = std::move(then); }

signals:
    void failed(const QString& message);
    void done(const QString& message);

private:
    using Path = std::filesystem::path;

    enum class Writing : std::uint8_t { Scenario, Export };

    void guarded(const std::function<void()>& action);
    /// With no extension, the target is a folder of frames.
    void chooseTarget(Writing writing, const QString& title, const QString& suffix, const QString& extension,
                      const std::function<void(const Path&)>& use);
    void useTarget(Writing writing, Path target, const std::string& extension,
                   const std::function<void(const Path&)>& use);
    /// The files that must not be replaced. Only saving may replace the scenario's own.
    InputFiles inputsWhile(Writing writing) const;
    /// Writes in the background, since a table may have millions of rows.
    void exportTo(const QString& suffix, const QString& extension,
                  const std::function<std::vector<std::string>(const Path&)>& write);
    void writeInBackground(const Path& file, const std::function<std::vector<std::string>()>& write);
    void offerColumns(const Path& file);
    void replaceScenario(OpenedScenario opened, bool discarding, const std::function<void()>& then);
    void saveTo(const Path& file, const std::function<void()>& then);
    void saveUnasked(const Path& file, const std::function<void()>& then);

    Session& session_;
    QWidget* window_;
    QString folder_;
    LongExport longExport_;
    int writing_ = 0;
    std::function<void()> afterWriting_;
    QThreadPool writers_;
};

}  // namespace sodalab
