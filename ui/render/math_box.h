#pragma once

#include <QColor>
#include <QFont>
#include <QLineF>
#include <QString>
#include <string>
#include <vector>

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

/// What boxes are built from. A size is that of the type, in pixels.
namespace boxes {

constexpr double mathAxis = 0.32;  // the height of a minus sign, in ems

MathBox word(const std::string& text, double size, bool italic = false, bool bold = false);
/// The size of scripts.
double smaller(double size);
MathBox bracketed(const MathBox& inner, double size, const char* open = "(", const char* close = ")");
MathBox fraction(const MathBox& above, const MathBox& below, double size);
MathBox withSubscript(MathBox box, const MathBox& subscript, double size);
MathBox withSuperscript(MathBox box, const MathBox& raised, double size);
/// An operator or a relation, with room on both sides.
MathBox link(const std::string& symbol, double size);

}  // namespace boxes

}  // namespace sodalab
