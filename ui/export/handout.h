#pragma once

#include "ui/export/animation.h"

namespace sodalab {

/// Writes a lesson for those who do not have the program. A .pdf has a page for each step, and an .html has sliders
/// that move through frames. A scenario with no steps is one step. Throws InputError.
void writeHandout(const Scenario& lesson, const std::filesystem::path& file, const OnGuiThread& onGuiThread,
                  const Job& job);

}  // namespace sodalab
