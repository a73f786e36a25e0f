#include "core/support/files.h"

#include <fmt/core.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <deque>
#include <random>
#include <system_error>
#include <utility>

#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>
#endif

#include "core/support/error.h"
#include "core/support/streams.h"
#include "core/support/text.h"

namespace sodalab {
namespace fs = std::filesystem;
namespace {

std::error_code errorUnless(bool succeeded) {
    return succeeded ? std::error_code() : std::error_code(errno, std::generic_category());
}

/// Past `ulimit -f`, the system would end the process without a word. With this, the write fails like any other.
void surviveSizeLimit() {
#ifdef SIGXFSZ
    [[maybe_unused]] static const auto before = std::signal(SIGXFSZ, SIG_IGN);
#endif
}

/// A rename needs only the folder's permission, and would pass over the file's.
bool isWriteProtected([[maybe_unused]] const fs::path& file) {
#ifdef _WIN32
    return false;  // there the rename fails
#else
    std::error_code ignored;
    return fs::exists(file, ignored) && faccessat(AT_FDCWD, file.c_str(), W_OK, AT_EACCESS) != 0 && errno == EACCES;
#endif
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
                                                    "unpack an archive, and save other text as UTF-8",
                                                    kind));
    }
    return std::move(*text);
}

fs::path behindLinks(fs::path path) {
    constexpr int mostLinks = 40;  // they may run in a circle
    std::error_code error;
    for (int link = 0; link < mostLinks && fs::is_symlink(path, error); ++link)
        path = path.parent_path() / fs::read_symlink(path, error);
    return path;
}

/// The new file until it takes the target's place. Unlike a std::filebuf, it remembers why a write failed.
class AtomicFile::Draft : public std::streambuf {
public:
    Draft() = default;
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;

    ~Draft() override {
        if (file_ != nullptr) std::fclose(file_);
        std::error_code ignored;
        if (hasName_) fs::remove(name_, ignored);
    }

    std::error_code open(const fs::path& path) {
        if (isStream(path)) {
            file_ = openStream(path);
            return errorUnless(file_ != nullptr);
        }
        target_ = behindLinks(path);
        name_ = target_.parent_path() / fmt::format(".sodalab-{:08x}.part", std::random_device()());
        if (openNameless()) return {};
        file_ = std::fopen(name_.string().c_str(), "wbx");
        hasName_ = file_ != nullptr;
        return errorUnless(hasName_);
    }

    std::error_code flush() {
        if (!error_) error_ = errorUnless(std::fflush(file_) == 0);
        if (!error_ && !isInPlace()) error_ = errorUnless(syncToDisk(file_));
        return error_;
    }

    std::error_code replaceTarget() {
        if (isInPlace()) return {};
        std::error_code error = giveName();
        if (!error) error = errorUnless(std::fclose(std::exchange(file_, nullptr)) == 0);
        if (error) return error;
        if (const fs::file_status old = fs::status(target_, error); !error)
            fs::permissions(name_, old.permissions(), error);
        fs::rename(name_, target_, error);
        hasName_ = static_cast<bool>(error);
        return error;
    }

protected:
    std::streamsize xsputn(const char* bytes, std::streamsize count) override {
        const auto size = static_cast<std::size_t>(count);
        if (!error_) error_ = errorUnless(std::fwrite(bytes, 1, size, file_) == size);
        return error_ ? 0 : count;
    }

    int_type overflow(int_type character) override {
        const char byte = traits_type::to_char_type(character);
        return xsputn(&byte, 1) == 1 ? character : traits_type::eof();
    }

private:
    /// A stream is added to, and cannot be replaced.
    bool isInPlace() const { return target_.empty(); }

#ifdef O_TMPFILE
    /// A file with no name vanishes with a process that is killed.
    bool openNameless() {
        if (access("/proc/self/fd", X_OK) != 0) return false;
        const int descriptor =
            ::open(name_.has_parent_path() ? name_.parent_path().c_str() : ".", O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
        file_ = descriptor < 0 ? nullptr : fdopen(descriptor, "wb");
        return file_ != nullptr;
    }

    std::error_code giveName() {
        const std::string nameless = fmt::format("/proc/self/fd/{}", fileno(file_));
        hasName_ = hasName_ || linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, name_.c_str(), AT_SYMLINK_FOLLOW) == 0;
        return errorUnless(hasName_);
    }
#else
    static bool openNameless() {
        return false;
    }
    static std::error_code giveName() {
        return {};
    }
#endif

    fs::path target_;
    fs::path name_;
    bool hasName_ = false;
    std::FILE* file_ = nullptr;
    std::error_code error_;  // the first
};

AtomicFile::AtomicFile(const fs::path& path) : name_(path), draft_(std::make_unique<Draft>()) {
    surviveSizeLimit();
    std::error_code error;
    if (path.empty()) throw InputError("", "the file's name is empty; give one");
    if (fs::is_directory(path, error)) throw InputError(path.string(), "this is a folder; give a file's name");
    if (!isStream(path) && isWriteProtected(path))
        throw InputError(path.string(), "this file is write-protected; choose another name, or allow writing to it");
    error = draft_->open(path);
    if (error == std::errc::no_space_on_device) check(error);
    if (error) {
        throw InputError(path.string(),
                         fmt::format("cannot write here ({}); choose a folder that exists and that you may write to",
                                     lowerCase(error.message())));
    }
    stream_.rdbuf(draft_.get());
}

AtomicFile::~AtomicFile() = default;

void AtomicFile::check(std::error_code error) const {
    if (!error) return;
    throw std::runtime_error(fmt::format("{}: writing failed ({}){}. Make room, or choose another folder",
                                         name_.string(), lowerCase(error.message()),
                                         isStream(name_) ? "" : "; any earlier file is unchanged"));
}

void AtomicFile::flush() {
    check(draft_->flush());
    if (!stream_) check(std::make_error_code(std::errc::io_error));
}

void AtomicFile::commit() {
    flush();
    check(draft_->replaceTarget());
}

void writeFiles(const std::vector<std::pair<fs::path, std::function<void(std::ostream&)>>>& files) {
    std::deque<AtomicFile> drafts;
    for (const auto& [path, write] : files) {
        write(drafts.emplace_back(path).stream());
        drafts.back().flush();
    }
    for (AtomicFile& draft : drafts) draft.commit();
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
