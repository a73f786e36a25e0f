#include "core/support/growing_file.h"

#include <fmt/core.h>
#include <cerrno>

#include "core/support/files.h"
#include "core/support/text.h"

namespace sodalab {
namespace fs = std::filesystem;

GrowingFile::GrowingFile(const fs::path& target) : target_(target), path_(target) {
    std::error_code error;
    if (!fs::is_other(target, error)) const AtomicFile trial(target);
    if (fs::file_size(target, error) > 0 && !error) {
        target_ = behindLinks(target);
        path_ = fs::path(target_).replace_extension(".partial" + target_.extension().string());
    }
    file_.open(path_, std::ios::binary);
    append({});
    if (path_ != target_) fs::permissions(path_, fs::status(target_, error).permissions(), error);
}

void GrowingFile::append(std::string_view piece) {
    if (file_.write(piece.data(), std::ssize(piece)).flush()) {
        bytes_ += piece.size();
        return;
    }
    const std::string cause = lowerCase(std::generic_category().message(errno));
    file_.close();
    std::error_code ignored;
    fs::resize_file(path_, bytes_, ignored);
    throw std::runtime_error(
        fmt::format("{}: writing failed ({}); it holds the rows before that{}. Make room, or choose another folder",
                    path_.string(), cause, path_ == target_ ? "" : ", and " + target_.string() + " is unchanged"));
}

void GrowingFile::finish() {
    file_.close();
    std::error_code error;
    if (path_ != target_) fs::rename(path_, target_, error);
    if (error) {
        throw std::runtime_error(fmt::format("{}: it cannot be replaced ({}); use {}, which is complete",
                                             target_.string(), lowerCase(error.message()), path_.string()));
    }
    path_ = target_;
}

}  // namespace sodalab
