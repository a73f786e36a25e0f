#include "core/tape/schedule.h"

#include <algorithm>

namespace sodalab {

bool isInline(Op op) {
    return (op >= Op::Negate && op <= Op::Ceil) || (op >= Op::Add && op <= Op::Divide) || op == Op::Min ||
           op == Op::Max || (op >= Op::Less && op <= Op::NotEqual) || op == Op::If;
}

std::vector<Segment> schedule(const Stage& stage) {
    // Phase p is a loop and then the calls that it feeds. A call's result can be read from the next phase on.
    std::unordered_map<Slot, std::size_t> readyIn;
    std::size_t lastCallPhase = 0;
    for (const Instruction& instruction : stage.windowShared) {
        std::size_t phase = 0;
        for (const Slot input : instruction.inputs()) phase = std::max(phase, readyIn[input]);
        lastCallPhase = std::max(lastCallPhase, readyIn[instruction.out] = phase + (isInline(instruction.op) ? 0 : 1));
    }
    const std::size_t phases = lastCallPhase + 1 + (std::max<std::size_t>(stage.means.size(), 1) - 1) / mostMeansInLoop;
    std::vector<Segment> loops(phases, {Segment::Kind::Loop, {}});
    std::vector<Segment> calls(phases, {Segment::Kind::Kernels, {}});

    std::unordered_map<Slot, std::size_t> neededIn;
    const auto firstNeed = [&](Slot slot) -> std::size_t& {
        return neededIn.try_emplace(slot, phases - 1).first->second;
    };
    const auto need = [&](const Instruction& user, std::size_t phase) {
        for (const Slot input : user.inputs()) firstNeed(input) = std::min(firstNeed(input), phase);
    };
    for (std::size_t i = 0; i < stage.means.size(); ++i) {
        const std::size_t phase = lastCallPhase + i / mostMeansInLoop;
        loops[phase].means.push_back(stage.means[i]);
        need(stage.means[i], phase);
    }
    for (std::size_t i = stage.windowShared.size(); i-- > 0;) {
        const Instruction& instruction = stage.windowShared[i];
        const bool inLoop = isInline(instruction.op);
        const std::size_t phase = firstNeed(instruction.out) - (inLoop ? 0 : 1);
        (inLoop ? loops : calls)[phase].instructions.push_back(instruction);
        need(instruction, phase);
    }

    std::vector<Segment> segments = {{Segment::Kind::Scalars, stage.before}};
    for (std::size_t phase = 0; phase < phases; ++phase) {
        for (Segment* segment : {&loops[phase], &calls[phase]}) {
            std::ranges::reverse(segment->instructions);
            if (!segment->instructions.empty() || !segment->means.empty()) segments.push_back(std::move(*segment));
        }
    }
    segments.push_back({Segment::Kind::Scalars, stage.after});
    return segments;
}

}  // namespace sodalab
