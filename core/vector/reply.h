#pragma once

#include "core/solver/minimiser.h"
#include "core/vector/probe.h"

namespace sodalab {

enum class Side : std::uint8_t { X, Y };

/// One player's best reply to where the other stands, in the probe's round. One for each thread.
class Reply {
public:
    Reply(Probe& probe, Side side, Set set, Bend bend, Minimiser::Care care);
    Reply(const Reply&) = delete;  // its objective refers to it

    /// The value is F there. `coupling` is the size of ∇²_xy F, which tells a tie from rounding.
    Low to(const Coordinates& other, const Coordinates* hint = nullptr, double coupling = 0);

private:
    Probe& probe_;
    Side side_;
    Objective objective_;
    Minimiser minimiser_;
};

/// ∇Φ at x, where `top` is y's reply to it. This is ∇_x F there, unless y* sits on a kink that moves with x (ruling 6).
Coordinates envelopeSlope(Probe& probe, const Coordinates& x, const Low& top,
                          const std::function<Low(const Coordinates&)>& reply);

/// Finds y*_t(x) as rulings 18 and 19 have it. One for each thread.
class VectorResponder {
public:
    VectorResponder(const VectorWindow& window, const Survey& survey, Minimiser::Care care, const Job& job);

    /// Its value is Φ.
    Low respond(int t, const Coordinates& x, const Coordinates* hint = nullptr);
    /// ∇Φ, after `respond` has given `top`.
    Coordinates slope(int t, const Coordinates& x, const Low& top);

private:
    Probe probe_;
    double coupling_;
    Reply usual_;
    std::optional<Reply> wary_;  // outside x_range, where f may no longer be concave
};

}  // namespace sodalab
