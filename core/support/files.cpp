#include "core/support/files.h"

#include <fmt/core.h>

#include <cerrno>
#include <random>
#include <system_error>

#include "core/support/error.h"
#include "core/support/text.h"

namespace sodalab {
namespace fs = std::filesystem;
namespace {

std::string lastSystemError() {
    return lowerCase(std::generic_category().message(errno));
}

}  // namespace

std::string readTextFile(const fs::path& path, std::string_view kind, std::size_t mostBytes) {
    std::error_code error;
    if (fs::is_directory(path, error)) {
        throw InputError(path.string(), fmt::format("this is a folder; name the {} itself", kind));
    }
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw InputError(path.string(),
                         fmt::format("cannot read the {} ({}); check its path", kind, lastSystemError()));
    }
    const auto refuseOver = [&](std::uintmax_t size) {
        if (size <= mostBytes) return;
        throw InputError(path.string(), fmt::format("past the limit of {} MB for a {}; use a smaller one",
                                                    mostBytes / 1'000'000, kind));
    };
    std::string bytes;
    if (const std::uintmax_t size = fs::file_size(path, error); !error) {
        refuseOver(size);
        bytes.reserve(size);
    }
    std::string block(std::size_t{1} << 16U, '\0');
    while (file.read(block.data(), std::ssize(block)) || file.gcount() > 0) {
        bytes.append(block, 0, static_cast<std::size_t>(file.gcount()));
        refuseOver(bytes.size());  // a pipe has no size to ask for
    }
    if (file.bad()) throw InputError(path.string(), fmt::format("reading failed ({})", lastSystemError()));
    auto text = decodeText(bytes);
    if (!text) {
        throw InputError(path.string(), fmt::format("a {} is plain text and this is not; save a workbook as CSV, "
                                                    "and unpack an archive first",
                                                    kind));
    }
    return std::move(*text);
}

AtomicFile::AtomicFile(const fs::path& path) : target_(path) {
    std::error_code error;
    if (fs::is_directory(path, error)) throw InputError(path.string(), "this is a folder; give a file's name");
    if (fs::is_regular_file(path, error)) {
        if (fs::path real = fs::canonical(path, error); !error) target_ = std::move(real);  // keeps a link a link
    }
    if (!fs::is_other(path, error)) {
        draft_ = target_.parent_path() / fmt::format(".sodalab-{:08x}.part", std::random_device()());
    }
    stream_.open(draft_.empty() ? target_ : draft_, std::ios::binary);
    if (!stream_) {
        throw InputError(path.string(),
                         fmt::format("cannot write here ({}); choose a folder that exists and that you may write to",
                                     lastSystemError()));
    }
}

AtomicFile::~AtomicFile() {
    stream_.close();
    std::error_code ignored;
    if (!draft_.empty()) fs::remove(draft_, ignored);
}

void AtomicFile::commit() {
    const auto fail = [&](const std::string& cause) {
        throw std::runtime_error(
            fmt::format("{}: writing failed ({}); any earlier file is unchanged", target_.string(), cause));
    };
    stream_.close();
    if (!stream_) fail(lastSystemError());
    if (draft_.empty()) return;
    std::error_code error;
    if (const fs::file_status old = fs::status(target_, error); !error)
        fs::permissions(draft_, old.permissions(), error);
    fs::rename(draft_, target_, error);
    if (error) fail(error.message());
    draft_.clear();
}

void writeFile(const fs::path& path, const std::function<void(std::ostream&)>& write) {
    AtomicFile file(path);
    write(file.stream());
    file.commit();
}

void writeFile(const fs::path& path, std::string_view bytes) {
    writeFile(path, [bytes](std::ostream& out) { out << bytes; });
}

}  // namespace sodalab
