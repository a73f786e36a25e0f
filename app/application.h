#pragma once

#include <QApplication>
#include <cstdint>
#include <memory>

namespace sodalab {

enum class Display : std::uint8_t { Desktop, None };

/// Qt's application object, for the commands that draw. It sees none of the command line.
std::unique_ptr<QApplication> makeApplication(Display display);

}  // namespace sodalab
