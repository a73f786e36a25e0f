#pragma once

#include <random>
#include <string>

#include "core/formula/formula.h"

namespace sodalab::test {

/// Seeded formulas in x1, x2, y1, y2 and t that use every operation.
class RandomFormulas {
public:
    enum class Kind : std::uint8_t {
        Smooth,  // defined and differentiable everywhere
        Any,     // with kinks, steps and places where it is undefined
    };

    RandomFormulas(unsigned seed, Kind kind) : random_(seed), kind_(kind) {}

    std::string next(int depth = 4);
    double uniform(double low, double high);

private:
    std::mt19937 random_;
    Kind kind_;
};

Formula bindInTwoDimensions(const std::string& text);

}  // namespace sodalab::test
