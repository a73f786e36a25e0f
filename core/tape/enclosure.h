#pragma once

#include <cstdint>

#include "core/formula/op.h"
#include "core/support/vec2.h"

namespace sodalab {

/// What an expression may do within a box of points, from best to worst.
enum class Texture : std::uint8_t {
    Smooth,
    Kinked,     // it is continuous, but may have a corner
    Broken,     // it may jump, or be undefined in part of the box
    Undefined,  // in all of the box
};

/// An interval that holds every value that an expression takes within a box. It may be wider than they are, by an
/// amount that shrinks with the box. The ends are rounded to nearest, so they can be off in the last digits.
struct Enclosure : Interval {
    Texture texture = Texture::Smooth;
};

/// Interval arithmetic: what applyOp gives for any operands within these.
Enclosure enclose(Op op, const Enclosure& a, const Enclosure& b, const Enclosure& c);

}  // namespace sodalab
