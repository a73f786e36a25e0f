#pragma once

#include "ui/render/page.h"

namespace sodalab {

/// Whether a file of this extension (".pdf") is a picture that can be written.
bool isPictureKind(const std::string& extension);

/// Drawing needs the GUI thread, and encoding the scenario and writing do not. So this draws the page, and returns the
/// rest of the work, which gives back its warnings. Both parts may throw.
std::function<std::vector<std::string>()> pictureWriter(const Page& page, const PictureFormat& format,
                                                        const std::shared_ptr<const Setup>& setup,
                                                        const std::filesystem::path& file);

/// Curves and contours are paths, and text is text. The surface alone is a picture.
QByteArray svgOf(const Page& page, const PictureFormat& format);
QByteArray pdfOf(const Page& page, const PictureFormat& format);

}  // namespace sodalab
