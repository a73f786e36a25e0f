#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace sodalab {

/// `written` is a TOML text as a person keeps it, and `before` is the same settings as the program writes them. This
/// gives `written` with the changes that lead from `before` to `after`: all else stays as it is, comments too.
/// `respell` turns a written key's dotted path into the program's. The caller must check that the result reads as
/// meant, since a text may say the same in ways that no path shows. Throws InputError.
std::string patchedToml(std::string_view written, std::string_view before, std::string_view after,
                        const std::function<std::string(const std::string&)>& respell);

}  // namespace sodalab
