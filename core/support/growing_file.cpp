#include "core/support/growing_file.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <random>
#include <string>
#include <utility>

#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/streams.h"
#include "core/support/text.h"

namespace sodalab {
namespace fs = std::filesystem;
namespace {

/// Fails if the file exists. Unbuffered, so that a piece is in the file as soon as it is written.
std::FILE* create(const fs::path& path) {
    std::FILE* file = std::fopen(path.string().c_str(), "w+bx");
    if (file != nullptr) std::setvbuf(file, nullptr, _IONBF, 0);
    return file;
}

}  // namespace

GrowingFile::GrowingFile(const fs::path& target, std::string_view header)
    : target_(target), path_(target), isStream_(isStream(target)) {
    if (isStream_) {
        file_.reset(openStream(target));
        if (!file_) throw InputError(target.string(), "cannot write here (" + lastSystemError() + "); name a file");
    } else {
        { const AtomicFile trial(target); }
        path_ = target_ = behindLinks(target);
        file_.reset(create(target_));
        if (!file_) startDraft();
    }
    try {
        append(header);
    } catch (const std::runtime_error&) {
        file_.reset();
        std::error_code ignored;
        if (path_ != target_) fs::remove(path_, ignored);
        throw;
    }
    holdsPieces_ = false;
}

GrowingFile::~GrowingFile() {
    file_.reset();
    std::error_code ignored;
    if (path_ != target_ && !holdsPieces_) fs::remove(path_, ignored);
}

void GrowingFile::startDraft() {
    const fs::path draft = fs::path(target_).replace_extension(
        fmt::format(".partial-{:08x}{}", std::random_device()(), target_.extension().string()));
    file_.reset(create(draft));
    if (!file_) {
        throw std::runtime_error(fmt::format("{}: cannot write beside it ({}); choose another name or folder",
                                             target_.string(), lastSystemError()));
    }
    path_ = draft;
    bytes_ = 0;
    std::error_code error;
    if (const fs::file_status old = fs::status(target_, error); !error)
        fs::permissions(path_, old.permissions(), error);
}

bool GrowingFile::ownsPath() const {
    struct stat ours {};
    struct stat named {};
    return !isStream_ && fstat(fileno(file_.get()), &ours) == 0 && stat(path_.string().c_str(), &named) == 0 &&
           ours.st_ino == named.st_ino;
}

void GrowingFile::append(std::string_view piece) {
    if (piece.empty()) return;
    if (std::fwrite(piece.data(), 1, piece.size(), file_.get()) == piece.size() && std::fflush(file_.get()) == 0) {
        bytes_ += piece.size();
        holdsPieces_ = true;
        return;
    }
    const std::string cause = lastSystemError();
    std::error_code ignored;
    if (ownsPath()) fs::resize_file(path_, bytes_, ignored);
    const bool isDraft = path_ != target_;
    const std::string kept =
        !isDraft
            ? "it holds the rows before that"
            : (holdsPieces_ ? "it is unchanged, and the rows before that are in " + path_.string() : "it is unchanged");
    throw std::runtime_error(
        fmt::format("{}: writing failed ({}); {}. Make room, or choose another folder", target_.string(), cause, kept));
}

/// If another writer has replaced or removed the file meanwhile, its pieces are copied to a new draft.
void GrowingFile::close() {
    const auto writingFailed = [this] {
        return std::runtime_error(fmt::format("{}: writing failed ({}). Make room, or choose another folder",
                                              path_.string(), lastSystemError()));
    };
    if (!isStream_ && !ownsPath()) {
        const File nameless = std::move(file_);
        if (std::fseek(nameless.get(), 0, SEEK_SET) != 0) throw writingFailed();
        startDraft();
        std::string block(std::size_t{1} << 16U, '\0');
        while (const std::size_t count = std::fread(block.data(), 1, block.size(), nameless.get()))
            append({block.data(), count});
    }
    if (!isStream_ && !syncToDisk(file_.get())) throw writingFailed();
    file_.reset();
}

void GrowingFile::replaceTarget() {
    std::error_code error;
    if (path_ != target_) fs::rename(path_, target_, error);
    if (error) {
        throw std::runtime_error(fmt::format("{}: it cannot be replaced ({}); use {}, which holds the rows",
                                             target_.string(), lowerCase(error.message()), path_.string()));
    }
    path_ = target_;
}

void GrowingFile::finish() {
    close();
    replaceTarget();
}

fs::path GrowingFile::stop() {
    close();
    std::error_code ignored;
    if (!fs::exists(target_, ignored) || fs::file_size(target_, ignored) == 0) replaceTarget();
    return path_;
}

}  // namespace sodalab
