#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sodalab {

/// A key with its value, or a heading, as it is written.
struct TomlEntry {
    std::string above;  // the comments and empty lines before it
    std::string text;   // its own lines
    std::string key{};  // up to the equals sign
    std::vector<std::string> path{};
    std::string inside{};  // the comments among its lines, each on a line
    std::string after{};   // the comment at its end, with the space before that
};

struct TomlSection {
    TomlEntry heading;       // empty for the keys at the top
    bool isElement = false;  // its heading is [[so]]
    std::vector<TomlEntry> entries{};
};

/// A TOML text cut into pieces that add up to it.
struct TomlOutline {
    /// The text must be valid. Throws InputError.
    explicit TomlOutline(std::string_view text);

    std::string text() const;
    /// Each on a line.
    std::string comments() const;

    std::vector<TomlSection> sections;
    std::string rest;  // below the last entry
};

}  // namespace sodalab
