#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace sodalab {

/// The file's text as UTF-8. `kind` names it in messages: "scenario file". Throws InputError.
std::string readTextFile(const std::filesystem::path& path, std::string_view kind, std::size_t mostBytes);

/// Writes beside the target and renames on commit, so that a failure or a kill leaves the old file whole.
/// A path that cannot be opened is an InputError; a write that fails is a std::runtime_error.
class AtomicFile {
public:
    explicit AtomicFile(const std::filesystem::path& path);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    std::ostream& stream() { return stream_; }
    /// Gets all that was written onto the disk. The target is not yet replaced.
    void flush();
    void commit();

private:
    class Draft;

    void check(std::error_code error) const;

    std::filesystem::path name_;  // as the user gave it
    std::unique_ptr<Draft> draft_;
    std::ostream stream_{nullptr};
};

void writeFile(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write);
void writeFile(const std::filesystem::path& path, std::string_view bytes);

/// Files that belong together. None is replaced until all are written.
void writeFiles(const std::vector<std::pair<std::filesystem::path, std::function<void(std::ostream&)>>>& files);

/// The file that writing to `path` should replace, so that a link stays a link.
std::filesystem::path behindLinks(std::filesystem::path path);

}  // namespace sodalab
