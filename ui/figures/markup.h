#pragma once

#include <string>
#include <vector>
#include "core/scenario/key.h"

namespace sodalab {

std::string escapedHtml(const std::string& text);

/// A subscript written as in η_x or Φ_{t,w}: the bytes from the underscore on, and the subscript itself.
struct Subscript {
    std::size_t start = 0;
    std::size_t length = 0;
    std::string text;
};

/// Only a lone letter or sign takes one, so that a name like max_inner stays as it is.
std::vector<Subscript> subscriptsIn(const std::string& text);

/// Plain text as HTML, with its subscripts set.
std::string mathHtml(const std::string& text);

/// A setting's key as the paper writes it, in plain text: η_x for learner.eta_x.
std::string symbolOf(const Key& key);

/// HTML with no tags but i, sub and sup as plain text, for menus. Scripts become Unicode's where it has them.
std::string plainOf(const std::string& html);

}  // namespace sodalab
