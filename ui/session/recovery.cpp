#include "ui/session/recovery.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QLockFile>
#include <QStandardPaths>
#include <QUuid>
#include "core/document/saving.h"
#include "core/scenario/reader.h"
#include "core/support/files.h"
#include "core/support/text.h"

namespace sodalab {
namespace {

namespace fs = std::filesystem;

constexpr int longestUnkept = 500;  // ms

/// What the scenario itself does not say stands in a comment on the first line.
std::string copyOf(const UnsavedWork& work) {
    const auto file = QByteArray::fromStdString(work.file.empty() ? "" : fs::absolute(work.file).string());
    const QJsonObject heading = {
        {"name", QString::fromStdString(abridged(work.name(), 200))},
        {"file", QString(file.toPercentEncoding("/"))},  // JSON is UTF-8, and a name need not be
        {"fileTime", QString::number(static_cast<qint64>(work.fileTime.time_since_epoch().count()))},
        {"step", work.step ? static_cast<int>(*work.step) + 1 : 0}};
    return "# " + QJsonDocument(heading).toJson(QJsonDocument::Compact).toStdString() + "\n" +
           scenarioText(work.scenario);
}

QJsonObject headingOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readLine().mid(2)).object() : QJsonObject();
}

UnsavedWork workIn(const QString& path) {
    const QJsonObject heading = headingOf(path);
    UnsavedWork work{readScenario(path.toStdString()),
                     QByteArray::fromPercentEncoding(heading["file"].toString().toUtf8()).toStdString(),
                     fs::file_time_type(fs::file_time_type::duration(heading["fileTime"].toString().toLongLong()))};
    if (const int step = heading["step"].toInt(); step > 0) work.step = step - 1;
    loadData(work.scenario);
    return work;
}

}  // namespace

struct Recovery::Copy {
    explicit Copy(const QString& file) : path(file), lock(file + ".lock") {}

    QString path;
    QLockFile lock;
};

QString recoveryFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/sodalab/recovery";
}

Recovery::Recovery(Document& document, const QString& folder) : document_(document), folder_(folder) {
    timer_.setSingleShot(true);
    timer_.setInterval(longestUnkept);
    connect(&timer_, &QTimer::timeout, this, &Recovery::keep);
    connect(&document, &Document::lessonChanged, this, [this] {
        if (!timer_.isActive()) timer_.start();
    });
    connect(&document, &Document::saved, this, &Recovery::keep);
}

Recovery::~Recovery() = default;

void Recovery::keep() {
    std::vector<UnsavedWork> work = document_.unsavedWork();
    if (!work.empty() && !folder_.exists() && folder_.mkpath("."))
        QFile::setPermissions(folder_.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    while (copies_.size() < work.size()) {
        auto copy = std::make_unique<Copy>(folder_.filePath(QUuid::createUuid().toString(QUuid::Id128) + ".toml"));
        if (!copy->lock.tryLock())
            return report(folder_.path() + ": cannot write here; check its room and permissions");
        copies_.push_back(std::move(copy));
    }
    std::vector<fs::path> paths;
    paths.reserve(copies_.size());
    for (const auto& copy : copies_) paths.emplace_back(copy->path.toStdString());
    worker_.post([this, work = std::move(work), paths] {
        QString problem;
        try {
            for (std::size_t i = 0; i < work.size(); ++i) writeFile(paths[i], copyOf(work[i]));
            for (std::size_t i = work.size(); i < paths.size(); ++i) fs::remove(paths[i]);
        } catch (const std::exception& error) {
            problem = QString::fromUtf8(error.what());
        }
        later(this, [this, problem] { report(problem); });
    });
}

/// A lasting fault is told once, and not at every edit.
void Recovery::report(const QString& problem) {
    const bool told = std::exchange(failing_, !problem.isEmpty());
    if (failing_ && !told) emit failed("Your edits would not survive a crash, so save them often. " + problem);
}

void Recovery::finish() {
    disconnect(&document_, nullptr, this, nullptr);
    timer_.stop();
    worker_.waitUntilIdle();
    for (const auto& copy : copies_) QFile::remove(copy->path);
    copies_.clear();
}

std::optional<Recovery::Found> Recovery::find() {
    found_.reset();
    folder_.refresh();
    // A lock whose process has ended can be taken, and goes when it is let go.
    for (const QString& lock : folder_.entryList({"*.toml.lock"}, QDir::Files)) {
        if (!folder_.exists(lock.chopped(5))) QLockFile(folder_.filePath(lock)).tryLock();
    }
    for (const QFileInfo& file : folder_.entryInfoList({"*.toml"}, QDir::Files, QDir::Time)) {
        auto copy = std::make_unique<Copy>(file.filePath());
        if (!copy->lock.tryLock() || !QFile::exists(copy->path)) continue;  // its window may just have closed
        found_ = std::move(copy);
        return Found{headingOf(found_->path)["name"].toString().toStdString(), file.lastModified()};
    }
    return std::nullopt;
}

void Recovery::restoreFound() {
    std::unique_ptr<Copy> copy = std::move(found_);
    document_.restore(workIn(copy->path));
    copies_.push_back(std::move(copy));  // so the work is on the disk at every moment
}

void Recovery::discardFound() {
    const std::unique_ptr<Copy> copy = std::move(found_);
    if (!QFile::remove(copy->path))
        throw InputError(copy->path.toStdString(), "this copy cannot be removed; check its folder's permissions");
}

void Recovery::leaveFound() {
    found_.reset();
}

}  // namespace sodalab
