#pragma once

#include "core/formula/array_math.h"
#include "core/formula/formula.h"
#include "core/support/parallel.h"
#include "core/tape/kernels.h"
#include "core/tape/series_table.h"

namespace sodalab {

/// Numbers that start on a whole group of lanes, so that no group straddles a cache line. They start as 0.
class AlignedNumbers {
public:
    explicit AlignedNumbers(std::size_t count = 0) { resize(count); }
    /// With a group to spare, since kernels read whole groups.
    void resize(std::size_t count) { groups_.resize(count / laneGroup + 2); }
    double* data() { return groups_.front().numbers.data(); }
    const double* data() const { return groups_.front().numbers.data(); }

private:
    struct alignas(laneGroup * sizeof(double)) Group {
        std::array<double, laneGroup> numbers;
    };
    std::vector<Group> groups_;
};

/// A formula with arrays as a list of steps, each a whole operation: a matrix product is one. What is constant is
/// computed here. Immutable, so threads share it.
class ArrayProgram {
public:
    /// Bits of Step::changes, besides those of `depends`.
    static constexpr unsigned onWindow = 16;
    /// So many rounds of a window are worked out side by side, where they hold nothing but numbers.
    static constexpr std::size_t lanes = 64;

    struct Slot {
        std::size_t offset = 0;
        bool isConstant = false;  // it lies in constants(), and not in a runner's own memory
    };
    struct Step {
        /// Runs it on these numbers.
        void run(double* result, const double* a, const double* b, const double* c) const;

        ArrayOperation operation;
        unsigned changes = 0;  // what its value changes with
        Slot out{};
        std::array<Slot, 3> in{};
        Kernel kernel = nullptr;  // over an array's entries, or for a number over the rounds of a window
        ProductKernel product = nullptr;
        int series = -1;  // the table that it is read from, if any
    };
    /// Steps by their places in steps(). The means that cannot be tabulated share one loop over the window.
    struct Pass {
        std::vector<std::size_t> before, body, means, after;
        bool inLanes = true;
        std::vector<std::pair<Slot, std::size_t>> outputs;  // with their sizes
    };

    /// Each pass has some outputs, which are window means. Throws InputError past a limit.
    ArrayProgram(const Formula& formula, const std::vector<std::vector<NodeId>>& passes, std::array<int, 2> dimensions,
                 int rounds, std::uint64_t seed, const Job& job, InstructionSet set = bestInstructionSet());

    const std::vector<Step>& steps() const { return steps_; }
    const std::vector<Pass>& passes() const { return passes_; }
    const double* constants() const { return constants_.data(); }
    /// A runner's memory starts with x, y and the direction, at these offsets.
    std::array<std::size_t, 3> inputs() const { return inputs_; }
    std::size_t memorySize() const { return memorySize_; }

    /// The parts in t alone. Each table holds its rounds one after the other.
    const SeriesTable& series() const { return series_; }
    std::size_t numbersInRound() const;
    /// What a runner needs for this window, where it is not 1.
    SeriesTable meansOver(int window, const Job& job) const;

private:
    void addStep(const Graph& graph, NodeId id, InstructionSet set);
    void addPass(const Graph& graph, const std::vector<NodeId>& outputs);
    int seriesOf(NodeId id);
    void tabulate(const Formula& formula, std::uint64_t seed, const Job& job);

    int rounds_;
    std::vector<Step> steps_;
    std::vector<std::size_t> stepOf_;  // by node
    std::vector<Pass> passes_;
    AlignedNumbers constants_;
    std::size_t constantsSize_ = 0;
    std::array<std::size_t, 3> inputs_{};
    std::size_t memorySize_ = 0;
    std::map<NodeId, int> seriesNodes_;
    SeriesTable series_;
};

}  // namespace sodalab
