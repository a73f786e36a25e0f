#pragma once

#include <optional>

namespace sodalab {

/// ℓ, μ and M as a scenario gives them.
struct StatedConstants {
    std::optional<double> ell;
    std::optional<double> mu;
    std::optional<double> bound;

    bool operator==(const StatedConstants&) const = default;
};

}  // namespace sodalab
