#pragma once

#include "core/rule/rule_graph.h"
#include "ui/figures/game_text.h"
#include "ui/figures/tex.h"
#include "ui/render/math_box.h"

namespace sodalab {

/// "f_t = …", broken into lines between the terms of a sum, in type as large as fits the width.
MathBox typesetGame(const GameText& game, double width);
/// The same with its parts below it.
MathBox typesetWithParts(const GameText& game, double width);

MathBox typesetLine(const RuleLine& line, double size);

/// In pieces, between which a line may break.
std::vector<MathBox> typesetTex(const Tex& tex, double size, bool isDisplayed);

/// A name as mathematics writes it, in HTML: ω for omega, a<sub>1</sub> for a1.
std::string symbolHtml(const std::string& name);

}  // namespace sodalab
