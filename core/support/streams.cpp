#include "core/support/streams.h"

#include <cerrno>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "core/support/text.h"

namespace sodalab {
namespace fs = std::filesystem;
namespace {

/// Standard output or standard error, if the shell has sent it to this file.
std::FILE* standardStreamAt(const fs::path& path) {
    std::error_code ignored;
    if (fs::equivalent(path, "/dev/stdout", ignored)) return stdout;
    return fs::equivalent(path, "/dev/stderr", ignored) ? stderr : nullptr;
}

}  // namespace

bool isStream(const fs::path& path) {
    std::error_code ignored;
    return fs::is_other(path, ignored) || standardStreamAt(path) != nullptr ||
           fs::equivalent(path.parent_path(), "/dev/fd", ignored);
}

std::FILE* openStream(const fs::path& path) {
    // Opened anew, the file would have a place of its own, and what is printed later would be written over it.
    if (std::FILE* standard = standardStreamAt(path)) return fdopen(dup(fileno(standard)), "wb");
    return std::fopen(path.string().c_str(), "ab");
}

std::string lastSystemError() {
    return lowerCase(std::generic_category().message(errno));
}

bool syncToDisk(std::FILE* file) {
#ifdef _WIN32
    return _commit(fileno(file)) == 0;
#else
    return fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP;  // not every file system can do it
#endif
}

}  // namespace sodalab
