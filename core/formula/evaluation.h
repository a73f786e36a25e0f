#pragma once

#include <string>
#include <vector>

#include "core/formula/formula.h"
#include "core/support/vec2.h"

namespace sodalab {

struct Position {
    std::vector<double> x{};  // a coordinate that is left out is 0
    std::vector<double> y{};
    double t = 1;
    std::uint64_t seed = 1;
};

/// Sets the values in round t of these nodes, which come in order, are numbers, and are free of x and y.
void evaluateInRound(const Formula& formula, std::span<const NodeId> nodes, int t, std::uint64_t seed,
                     std::span<double> values);

/// Every node at one point, one operation at a time. Runs use the tape; this serves `eval` and messages.
class Evaluation {
public:
    Evaluation(const Formula& formula, const Position& position);

    double operator[](NodeId id) const { return values_[id].front(); }
    const std::vector<double>& entriesOf(NodeId id) const { return values_[id]; }
    /// The first operation on the way to `id` that gave no finite value, such as "log(-1)"; "" if `id` is finite.
    std::string culprit(NodeId id) const;

private:
    const Graph& graph_;
    std::vector<std::vector<double>> values_;
};

/// Why f or one of these derivatives has no value there, such as "log(-1) has no finite value"; "" if all have one.
std::string whyUndefinedAt(const Formula& formula, std::span<const NodeId> slopes, const Position& position);

}  // namespace sodalab
