#include <QDir>
#include <QFile>
#include <QTemporaryDir>
#include "core/support/error.h"
#include "ui/export/film.h"

namespace sodalab {
namespace {

class FrameFolder final : public Film {
public:
    explicit FrameFolder(const std::filesystem::path& folder)
        : folder_(QString::fromStdString(folder.string())), isNew_(!folder_.exists()) {
        if (folder_.mkpath(".")) drafts_ = std::make_unique<QTemporaryDir>(folder_.filePath(".sodalab-XXXXXX"));
        if (!drafts_ || !drafts_->isValid())
            throw InputError(folder.string(), "cannot write frames here; name a folder that you may write to");
    }

    ~FrameFolder() override {
        drafts_.reset();
        if (isNew_) QDir().rmdir(folder_.path());  // only if it is empty
    }

    void add(const QImage& frame) override {
        const QString& name = names_.emplace_back(QString("frame-%1.png").arg(names_.size() + 1, 5, 10, QChar('0')));
        if (!frame.save(drafts_->filePath(name), "PNG")) fail(name);
    }

    /// An earlier, longer animation's frames would otherwise play on after this one.
    void finish() override {
        for (const QString& old : folder_.entryList({"frame-[0-9][0-9][0-9][0-9][0-9].png"}, QDir::Files))
            folder_.remove(old);
        for (const QString& name : names_) {
            if (!QFile::rename(drafts_->filePath(name), folder_.filePath(name))) fail(name);
        }
    }

private:
    [[noreturn]] void fail(const QString& name) const {
        throw std::runtime_error(folder_.filePath(name).toStdString() +
                                 ": writing failed; check that the disk has room");
    }

    QDir folder_;
    bool isNew_;
    std::unique_ptr<QTemporaryDir> drafts_;
    QStringList names_;
};

}  // namespace

std::unique_ptr<Film> makeFrameFolder(const std::filesystem::path& folder) {
    return std::make_unique<FrameFolder>(folder);
}

}  // namespace sodalab
