#pragma once

#include <QFont>
#include <QLineF>
#include <QString>
#include <vector>

#include "core/rule/rule_graph.h"

class QPainter;

namespace sodalab {

/// A formula set as mathematics, with fractions and raised powers. Positions are from the left end of its baseline.
struct MathBox {
    struct Glyphs {
        QString text;
        QFont font;
        QPointF at;
        double stretch = 1;  // upwards and downwards, for a tall bracket
    };

    std::vector<Glyphs> glyphs;
    std::vector<QLineF> rules;
    double width = 0;
    double ascent = 0;
    double descent = 0;

    /// Adds another box with its baseline's left end at `at`.
    void put(const MathBox& other, QPointF at);
    void append(const MathBox& other) { put(other, {width, 0}); }
    void draw(QPainter& painter, QPointF at, const QColor& colour) const;
};

/// "f_t = …", broken into lines between the terms of a sum, in type as large as fits the width.
MathBox typesetGame(const Syntax& formula, double width);

MathBox typesetLine(const RuleLine& line, double size);

/// A name as mathematics writes it, in HTML: ω for omega, a<sub>1</sub> for a1.
std::string symbolHtml(const std::string& name);

}  // namespace sodalab
