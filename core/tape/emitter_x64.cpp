#include "core/tape/emitter_x64.h"

#include "core/tape/operations_x64.h"

namespace sodalab {
namespace {

/// A generous bound on one function's bytes: an instruction may bring its loads, spills and a loop of its own.
std::size_t roomFor(const Tape& tape) {
    return 256 + 320 * tape.kinds.size();
}

/// What the passes read of the x stage's work.
std::vector<Slot> readByPasses(const Tape& tape) {
    std::vector<bool> read(tape.kinds.size());
    for (const auto& [stage, outputs] : tape.passes) {
        for (const Slot output : outputs) read[output] = true;
        for (const auto* list : {&stage.before, &stage.windowShared, &stage.means, &stage.after}) {
            for (const Instruction& instruction : *list) {
                for (const Slot input : instruction.inputs()) read[input] = true;
            }
        }
    }
    std::vector<Slot> slots;
    for (const Slot x : {Tape::xSlot, Tape::xSlot + 1}) {
        if (read[x]) slots.push_back(x);
    }
    const Stage& stage = tape.xStage;
    for (const auto* list : {&stage.before, &stage.windowShared, &stage.means, &stage.after}) {
        for (const Instruction& instruction : *list) {
            if (read[instruction.out]) slots.push_back(instruction.out);
        }
    }
    return slots;
}

class Emitter final : public X64Operations {
public:
    Emitter(const Tape& tape, const MemoryLayout& layout)
        : X64Operations(2 * tape.passes.size() * roomFor(tape)), tape_(tape), layout_(layout) {}

    NativeCode::Function function(const Tape::Pass& pass, bool withXStage) {
        std::vector<Segment> segments = withXStage ? schedule(tape_.xStage) : std::vector<Segment>();
        for (Segment& segment : schedule(pass.stage)) segments.push_back(std::move(segment));
        std::vector<Slot> kept = withXStage ? readByPasses(tape_) : std::vector<Slot>();
        kept.insert(kept.end(), pass.outputs.begin(), pass.outputs.end());
        RegisterFile file(
            tape_.kinds.size(), segments, kept, [this](int index, Slot slot) { load(index, slot); },
            [this](int index, Slot slot) { store(index, slot); });
        file_ = &file;

        align(16);
        const auto entry = getCurr<NativeCode::Function>();
        const bool loops =
            std::ranges::any_of(segments, [](const Segment& s) { return s.kind != Segment::Kind::Scalars; });
        enter(loops);
        for (Slot slot = withXStage ? Tape::xSlot : Tape::ySlot; slot < Tape::ySlot + 2; ++slot) {
            file.receive(static_cast<int>(slot), slot);  // the arguments arrive in the order of their slots
        }
        for (const Segment& segment : segments) emit(segment);
        flushInto(pass.outputs.front(), pass.outputs[std::min<std::size_t>(1, pass.outputs.size() - 1)]);
        if (loops) add(rsp, 16);
        pop(rbx);
        ret();
        file_ = nullptr;
        return entry;
    }

private:
    std::size_t offsetOf(Slot slot) const override { return layout_.offsets[slot]; }
    Xbyak::Address groupCount() const { return qword[rsp]; }
    Xbyak::Address window() const { return qword[rsp + 8]; }
    Xbyak::Address inLoop(std::size_t offset) const { return ptr[rbx + rax + sizeof(double) * offset]; }

    void enter(bool loops) {
        push(rbx);
        mov(rbx, rdi);
        if (!loops) return;
        sub(rsp, 16);
        mov(groupCount(), rsi);
        vmovsd(window(), xmm4);
    }

    void load(int index, Slot slot) {
        if (!wide_) return vmovsd(Xmm(index), start(slot));
        if (layout_.isWide(slot)) return vmovupd(Ymm(index), inLoop(layout_.offsets[slot]));
        vbroadcastsd(Ymm(index), start(slot));
    }

    void store(int index, Slot slot) {
        wide_ ? vmovupd(inLoop(layout_.offsets[slot]), Ymm(index)) : vmovsd(start(slot), Xmm(index));
    }

    void emit(const Segment& segment) {
        if (segment.kind == Segment::Kind::Loop) return loop(segment);
        for (const Instruction& instruction : segment.instructions) {
            if (segment.kind == Segment::Kind::Kernels) {
                callKernel(instruction);
            } else if (isInline(instruction.op)) {
                operate(instruction);
            } else {
                callFunction(instruction);
            }
        }
    }

    void callKernel(const Instruction& instruction) {
        file_->flush();
        file_->skip(instruction);
        lea(rdi, start(instruction.out));
        lea(rsi, start(instruction.in[0]));
        lea(rdx, start(instruction.in[1]));
        lea(rcx, start(instruction.in[2]));
        mov(r8, groupCount());
        const Kernel kernel = kernelFor(InstructionSet::Avx2, instruction.op, layout_.wideOperands(instruction));
        mov(rax, reinterpret_cast<std::uintptr_t>(kernel));
        call(rax);
    }

    void loop(const Segment& segment) {
        const auto sums = static_cast<int>(segment.means.size());
        file_->flush();
        for (int i = firstSum; i < firstSum + sums; ++i) vxorpd(Xmm(i), Xmm(i), Xmm(i));
        xor_(eax, eax);
        imul(rcx, groupCount(), groupBytes);
        Xbyak::Label top;
        align(16);
        L(top);
        wide_ = true;
        for (const Instruction& instruction : segment.instructions) operate(instruction);
        for (int i = 0; i < sums; ++i) {
            vandpd(Ymm(firstScratch), Ymm(file_->read(segment.means[i])[0]), inLoop(layout_.mask));
            vaddpd(Ymm(firstSum + i), Ymm(firstSum + i), Ymm(firstScratch));
        }
        file_->flush();
        wide_ = false;
        add(rax, groupBytes);
        cmp(rax, rcx);
        jb(top, T_NEAR);
        for (int i = 0; i < sums; ++i) finishMean(firstSum + i, Xmm(file_->write(segment.means[i].out)));
        vzeroupper();
    }

    /// ((s0 + s2) + (s1 + s3))/w
    void finishMean(int sum, const Xmm& out) {
        const Xmm half(firstScratch);
        vextractf128(half, Ymm(sum), 1);
        vaddpd(out, Xmm(sum), half);
        vunpckhpd(half, out, out);
        vaddsd(out, out, half);
        vdivsd(out, out, window());
    }

    const Tape& tape_;  // these serve only while code is generated
    const MemoryLayout& layout_;
};

}  // namespace

std::shared_ptr<const NativeCode> emitX64(const Tape& tape, const MemoryLayout& layout) {
    auto code = std::make_shared<NativeCode>();
    const auto write = [&](Emitter& emitter) {
        for (const Tape::Pass& pass : tape.passes)
            code->passes.push_back({emitter.function(pass, true), emitter.function(pass, false)});
    };
    code->pages = generated<Emitter>(write, tape, layout);
    return code->pages ? code : nullptr;
}

}  // namespace sodalab
