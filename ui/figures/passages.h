#pragma once

#include <optional>

#include "core/scenario/scenario.h"
#include "ui/figures/tex.h"

namespace sodalab {

/// A stretch of a title or of Markdown: words, or one formula between dollar signs.
struct Passage {
    std::string text;           // as it is written
    std::optional<Tex> math{};  // a formula that cannot be read stays text
    bool isDisplayed = false;   // between $$, on a line of its own
    std::string fault{};        // why it cannot be read
};

/// A formula starts at a $ with no space after it. It ends at the next $, unless that has a space before it or a digit
/// after it, so that prices stay text. So do \$ and code in backticks.
std::vector<Passage> passagesOf(const std::string& text);

/// A title on one line, as HTML and as plain text.
std::string titleHtml(const std::string& title);
std::string plainTitle(const std::string& title);

/// Markdown in which each star that stands for itself, as in y* and 2*x, is escaped.
std::string withLiteralStars(const std::string& markdown);

/// The first formula that cannot be read in each title, note and text.
std::vector<InputError> faultsInFormulas(const Scenario& scenario);

}  // namespace sodalab
