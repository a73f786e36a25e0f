#include "core/rule/rule_code.h"
#include "core/tape/operations_x64.h"
#include "core/tape/point_runner.h"

namespace sodalab {
namespace {

bool isGradient(const RuleStep& step) {
    return step.kind == RuleStep::Kind::Question && step.ask == Ask::GradientX;
}

bool isNative(const RuleStep& step) {
    if (step.computation) return step.out.size == 1 && isEntrywise(step.computation->operation.op);
    if (step.kind == RuleStep::Kind::Copy) return step.out.size == 1;
    return isGradient(step) ||
           (step.kind == RuleStep::Kind::Question && (step.ask == Ask::ProjectX || step.ask == Ask::ProjectY));
}

/// For the RegisterFile, which needs only the number of operands of what is no computation.
Instruction instructionOf(const RuleStep& step) {
    const Op op = step.computation ? step.computation->operation.op : (isGradient(step) ? Op::Add : Op::Negate);
    const auto slot = [](Place place) { return static_cast<Slot>(place.offset); };
    return {op, slot(step.out), {slot(step.in[0]), slot(step.in[1]), slot(step.in[2])}};
}

class RuleEmitter final : public X64Operations {
public:
    RuleEmitter(const RuleProgram& program, const RuleOracle::Line& game, std::size_t steps)
        : X64Operations(256 + 320 * steps), program_(program), game_(game), sides_(getCurr()) {
        for (const double end : {game.xSide.low, game.xSide.high, game.ySide.low, game.ySide.high})
            dq(std::bit_cast<std::uint64_t>(end));
    }

    RuleCode::Function function(std::span<const RuleStep> steps) {
        std::vector<Segment> all = {{Segment::Kind::Scalars, {}}};
        std::ranges::transform(steps, std::back_inserter(all[0].instructions), instructionOf);
        RegisterFile file(
            program_.memorySize, all, readOutside(steps),
            [this](int index, Slot slot) { vmovsd(Xmm(index), start(slot)); },
            [this](int index, Slot slot) { vmovsd(start(slot), Xmm(index)); });
        file_ = &file;
        lastX_ = {};
        align(16);
        const auto entry = getCurr<RuleCode::Function>();
        push(rbx);
        mov(rbx, rdi);
        for (const RuleStep& step : steps) emit(step, instructionOf(step));
        file.flush();
        pop(rbx);
        ret();
        file_ = nullptr;
        return entry;
    }

private:
    std::size_t offsetOf(Slot slot) const override { return slot; }

    std::vector<Slot> readOutside(std::span<const RuleStep> steps) const {
        std::vector<Slot> slots;
        for (const RuleBlock& block : program_.blocks) {
            for (const RuleStep& step : block.steps) {
                if (!std::less()(&step, steps.data()) && std::less()(&step, steps.data() + steps.size())) continue;
                for (const Place place : step.in) slots.push_back(static_cast<Slot>(place.offset));
            }
        }
        return slots;
    }

    void emit(const RuleStep& step, const Instruction& instruction) {
        if (step.computation) return isInline(instruction.op) ? operate(instruction) : callFunction(instruction);
        if (isGradient(step)) return callGame(step, instruction);
        const Xmm value(file_->read(instruction)[0]);
        // A cell is written only after all that read it in this run, so no register holds its old value to any purpose.
        if (step.kind == RuleStep::Kind::Copy) return vmovsd(start(instruction.out), value);
        // With the point as their second operand, these pass an undefined one on.
        const Xmm side(firstScratch);
        const Xmm out(file_->write(instruction.out));
        const std::uint8_t* ends = sides_ + (step.ask == Ask::ProjectX ? 0 : 2 * sizeof(double));
        vmovsd(side, ptr[rip + ends]);
        vmaxsd(out, side, value);
        vmovsd(side, ptr[rip + (ends + sizeof(double))]);
        vminsd(out, side, out);
    }

    Xbyak::Address at(const void* address) {
        mov(rax, reinterpret_cast<std::uintptr_t>(address));
        return ptr[rax];
    }

    /// As GameOracle does: pass 0 gives ∇_y F, and pass 1 both gradients and a guard.
    void callGame(const RuleStep& step, const Instruction& instruction) {
        const PointRunner::Entry entry = game_.runner->entry();
        const bool withX = step.out.size > 0;
        const NativeCode::Pass& pass = entry.passes[withX ? 1 : 0];
        file_->skip(instruction);
        flushInto(instruction.in[0], instruction.in[1]);
        vmovapd(xmm2, xmm1);
        vxorpd(xmm1, xmm1, xmm1);
        vxorpd(xmm3, xmm3, xmm3);
        vmovsd(xmm4, at(entry.window));
        mov(rsi, at(entry.groups));
        mov(rdi, reinterpret_cast<std::uintptr_t>(entry.memory));
        mov(rax, reinterpret_cast<std::uintptr_t>(std::exchange(lastX_, step.in[0]) == step.in[0] ? pass.atSameX
                                                                                                  : pass.atNewX));
        call(rax);
        const auto inY = static_cast<Slot>(step.second.offset);
        if (!withX) return file_->receive(0, inY);
        Xbyak::Label defined;
        vmovsd(xmm1, at(&game_.runner->output(1, 4)));
        vsubsd(xmm1, xmm1, xmm1);
        vucomisd(xmm1, xmm1);
        jnp(defined);
        vmovapd(xmm0, xmm1);
        L(defined);
        file_->receive(0, instruction.out);
        if (step.second.size == 0) return;
        vmovsd(xmm1, at(&game_.runner->output(1, 2)));
        file_->receive(1, inY);
    }

    const RuleProgram& program_;
    RuleOracle::Line game_;
    const std::uint8_t* sides_;
    Place lastX_;  // whose x stage the game holds
};

}  // namespace

RuleCode emitRule(const RuleProgram& program, const RuleOracle::Line& game) {
    constexpr std::size_t mostNumbers = 10'000;  // longer code would not fit the processor's caches
    if (program.memorySize > mostNumbers) return {};
    std::size_t steps = 0;
    for (const RuleBlock& block : program.blocks) steps += block.steps.size();
    RuleCode code;
    const auto write = [&](RuleEmitter& emitter) {
        for (const RuleBlock& block : program.blocks) {
            auto& pieces = code.blocks.emplace_back();
            for (auto step = block.steps.begin(); step != block.steps.end();) {
                const auto end = std::find_if_not(step, block.steps.end(), isNative);
                pieces.push_back({end == step ? nullptr : emitter.function({step, end}), &*step});
                step = std::max(end, step + 1);
            }
        }
    };
    code.pages = generated<RuleEmitter>(write, program, game, steps);
    return code.pages ? code : RuleCode();
}

}  // namespace sodalab
