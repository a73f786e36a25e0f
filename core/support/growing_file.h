#pragma once

#include <filesystem>
#include <fstream>
#include <string_view>

namespace sodalab {

/// A file that is of use before it is finished, such as a sweep's table. It ends with a whole piece even on a full
/// disk. If the target holds something already, it grows beside it, as NAME.partial.EXTENSION, until finish().
class GrowingFile {
public:
    /// Throws InputError if the target cannot be written.
    explicit GrowingFile(const std::filesystem::path& target);

    /// Both throw std::runtime_error.
    void append(std::string_view piece);
    void finish();

    /// Where the pieces are now.
    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path target_;
    std::filesystem::path path_;
    std::ofstream file_;
    std::size_t bytes_ = 0;
};

}  // namespace sodalab
