#pragma once

#include <QImage>
#include <filesystem>
#include <string>
#include "ui/figures/figure.h"

namespace sodalab {

/// What an exported PNG or SVG holds, so that opening it reopens the run where the picture shows it.
struct PictureSource {
    std::string scenarioText;
    std::optional<Moment> moment;
};

void savePng(QImage image, const PictureSource& source, const std::filesystem::path& path);
/// The element that an SVG holds it in.
QByteArray svgMetadata(const PictureSource& source);

/// Both throw InputError if the picture holds no scenario.
PictureSource sourceOfPng(const std::filesystem::path& path);
PictureSource sourceOfSvg(const std::filesystem::path& path);

}  // namespace sodalab
