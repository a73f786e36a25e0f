#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <unordered_map>
#include <vector>

#include <map>
#include <memory>
#include "core/formula/graph.h"

namespace sodalab {

using Slot = std::uint32_t;

struct Instruction {
    Op op;
    Slot out;
    std::array<Slot, 3> in;

    std::span<const Slot> inputs() const { return {in.data(), static_cast<std::size_t>(operandCount(op))}; }
};

/// What changes with a slot's value, which decides when it is filled and how wide it is.
enum class SlotKind : std::uint8_t {
    Constant,
    Series,    // depends on the round alone: read from a table
    Tabled,    // the window mean of a series: read from a table
    Point,     // one value for the whole window
    Windowed,  // depends on the point and the round: one value for each f_i in the window
};

/// Work that runs together: `before`, then the window's instructions and their means, then `after`.
struct Stage {
    std::vector<Instruction> before;
    std::vector<Instruction> windowShared;  // when the x stage's windowed values are kept for the passes
    std::vector<Instruction> windowAlone;   // when they are not: all that this stage's means need
    std::vector<Instruction> means;
    std::vector<Instruction> after;
};

/// The parts of a formula that depend on the round alone, numbered as the columns of a table.
struct SeriesIndex {
    std::vector<NodeId> nodes;
    std::unordered_map<NodeId, std::size_t> columns;

    std::size_t columnOf(NodeId node);
};

class NativeCode;

/// The machine code made for a tape so far, by the length of its arrays. Runners on all threads share it.
struct NativeCache {
    std::mutex mutex;
    std::map<std::size_t, std::shared_ptr<const NativeCode>> byLanes;
};

/// Straight-line code for window means, split by what each part depends on. The x stage holds all that is free of y,
/// and runs once for any number of passes at the same x. A pass gives one group of outputs.
struct Tape {
    struct Load {
        Slot slot;
        std::size_t column;
    };
    struct Pass {
        Stage stage;
        std::vector<Slot> outputs;
    };

    std::vector<SlotKind> kinds;
    std::vector<double> initial;  // the constants, by slot
    std::vector<Load> series;
    std::vector<Load> tabled;
    Stage xStage;
    std::vector<Pass> passes;
    std::unique_ptr<NativeCache> native = std::make_unique<NativeCache>();

    static constexpr Slot xSlot = 0;  // x1, x2, then y1, y2
    static constexpr Slot ySlot = 2;
};

/// Each pass lists its outputs, which are results of windowMean.
Tape compileTape(const Graph& graph, const std::vector<std::vector<NodeId>>& passes, SeriesIndex& series);

}  // namespace sodalab
