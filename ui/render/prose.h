#pragma once

#include <string>
#include "ui/render/theme.h"

class QTextDocument;

namespace sodalab {

/// Fills the document from Markdown, with $…$, η_x, Φ_{t,w}, <sub> and <sup> set as mathematics. Other HTML stays text,
/// and pictures are left out, so that nothing is ever loaded.
void setProse(QTextDocument& document, const std::string& markdown, const Theme& theme);

/// The same for a web page, with MathML. Links are only their words.
std::string proseHtml(const std::string& markdown);

/// A title is plain text with formulas.
void setTitle(QTextDocument& document, const std::string& title, const QColor& colour);
std::string titleWithMathMl(const std::string& title);

}  // namespace sodalab
