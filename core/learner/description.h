#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sodalab {

/// One line of a method's pseudo-code, in plain text with subscripts. Its role says which numbers stand beside it.
struct MethodLine {
    enum class Role : std::uint8_t { Loop, Test, Descent, Ascent, Ascents, LookAhead, Slide, Redraw };

    Role role;
    std::string text;
    std::string withoutY{};  // where y has no part in the line, if it then reads otherwise
};

/// The settings that only some methods have. A method with Steps can take so many in each round, with no stop test.
/// One with Estimates keeps samples of the gradient from round to round.
enum class Knob : std::uint8_t { Order, Noise, AscentSteps, Steps, Estimates, Until };

/// How a method's "auto" steps follow from the curvature (ruling 13).
enum class AutoSteps : std::uint8_t { TwoTimeScales, Equal, Halved };

/// What a method says of itself. Its memory, cost, stop test and lines are members of the method: see OnlineGda.
struct Description {
    std::string_view key;    // as scenario files write it
    std::string_view label;  // as the paper writes it
    std::string_view summary;
    std::vector<Knob> knobs{};
    std::vector<int> theorems{};  // the numbers of the paper's results that cover it
    AutoSteps autoSteps = AutoSteps::TwoTimeScales;
    double theoryDivisor = 8;   // the theory's η_x is 1/(theoryDivisor·κ³ℓ)
    std::string_view reason{};  // for its step, if that is not plainly downhill and uphill
};

}  // namespace sodalab
