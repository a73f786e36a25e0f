#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace sodalab {

/// Something that the user should know of a result that is right all the same.
struct Warning {
    std::string topic;  // the same in every run that has this warning, whatever the numbers in its text
    std::string text;
};

inline std::vector<std::string> textsOf(const std::vector<Warning>& warnings) {
    std::vector<std::string> texts(warnings.size());
    std::ranges::transform(warnings, texts.begin(), &Warning::text);
    return texts;
}

}  // namespace sodalab
