#pragma once

#include <array>
#include <string>

namespace sodalab {

/// A bare command line for QApplication, which keeps pointers into it. The real one is ours alone.
struct QtArguments {
    std::string program = "sodalab";
    int count = 1;
    std::array<char*, 2> values = {program.data(), nullptr};
};

}  // namespace sodalab
