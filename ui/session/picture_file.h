#pragma once

#include <QImage>
#include <filesystem>
#include <string>

namespace sodalab {

/// With the resolved scenario inside, so that opening the picture reopens the run.
void savePng(QImage image, const std::string& scenarioText, const std::filesystem::path& path);
/// Throws InputError if the picture holds none.
std::string scenarioInPng(const std::filesystem::path& path);

}  // namespace sodalab
