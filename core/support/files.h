#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <string_view>

namespace sodalab {

/// The file's text as UTF-8. `kind` names it in messages: "scenario file". Throws InputError.
std::string readTextFile(const std::filesystem::path& path, std::string_view kind, std::size_t mostBytes);

/// Writes beside the target and renames on commit, so that a failure leaves the old file whole.
/// A path that cannot be opened is an InputError; a write that fails is a std::runtime_error.
class AtomicFile {
public:
    explicit AtomicFile(const std::filesystem::path& path);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    std::ostream& stream() { return stream_; }
    void commit();

private:
    std::filesystem::path target_;
    std::filesystem::path draft_;  // empty when the target is a device or a pipe, which is written in place
    std::ofstream stream_;
};

void writeFile(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write);
void writeFile(const std::filesystem::path& path, std::string_view bytes);

}  // namespace sodalab
