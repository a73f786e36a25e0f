#pragma once

#include <cstdio>
#include <filesystem>
#include <string>

namespace sodalab {

/// Whether writing to the path adds to something, and replaces nothing: a device, a pipe, or one of the process's own
/// descriptors, such as /dev/stdout, even if the shell has sent that to a file.
bool isStream(const std::filesystem::path& path);

/// For writing, at the place where the stream stands. Null, with errno set, if it cannot be opened.
std::FILE* openStream(const std::filesystem::path& path);

/// What errno stands for, in small letters.
std::string lastSystemError();

/// Gets what was written onto the disk, or a power cut could leave a new name on an empty file. False sets errno.
bool syncToDisk(std::FILE* file);

}  // namespace sodalab
