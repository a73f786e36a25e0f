#include "core/tape/emitter_x64.h"

#include <xbyak/xbyak.h>

#include <bit>

#include "core/tape/register_file.h"

namespace sodalab {
namespace {

using Xbyak::Xmm;
using Xbyak::Ymm;

// Vector registers 0 to 9 belong to the RegisterFile. rbx points at the memory, and rax counts a loop's bytes.
constexpr int firstSum = RegisterFile::size;
constexpr int firstScratch = firstSum + mostMeansInLoop;
constexpr std::size_t groupBytes = laneGroup * sizeof(double);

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

class Emitter : public Xbyak::CodeGenerator {
public:
    Emitter(const Tape& tape, const MemoryLayout& layout)
        : CodeGenerator(2 * tape.passes.size() * roomFor(tape), Xbyak::DontSetProtectRWE),
          tape_(tape),
          layout_(layout) {
        constants_ = getCurr();
        for (const double value : {-0.0, 1.0, 0.0}) {
            for (std::size_t lane = 0; lane < laneGroup; ++lane) dq(std::bit_cast<std::uint64_t>(value));
        }
    }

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
    enum Constant : std::uint8_t { SignBit, One, Zero };

    Xbyak::Address constant(Constant which) const { return ptr[rip + (constants_ + which * groupBytes)]; }
    Xbyak::Address groupCount() const { return qword[rsp]; }
    Xbyak::Address window() const { return qword[rsp + 8]; }
    Xbyak::Address start(Slot slot) const { return ptr[rbx + sizeof(double) * layout_.offsets[slot]]; }
    Xbyak::Address inLoop(std::size_t offset) const { return ptr[rbx + rax + sizeof(double) * offset]; }
    Xmm reg(int index) const { return wide_ ? Ymm(index) : Xmm(index); }  // NOLINT: an Xmm keeps its width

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

    /// Empties the registers, and leaves two slots in xmm0 and xmm1, where a call and a return expect them.
    void flushInto(Slot first, Slot second) {
        const Xmm parked(firstScratch);
        const int firstAt = file_->find(first);
        const int secondAt = file_->find(second);
        file_->flush();
        secondAt < 0 ? vmovsd(parked, start(second)) : vmovapd(parked, Xmm(secondAt));
        firstAt < 0 ? vmovsd(xmm0, start(first)) : vmovapd(xmm0, Xmm(firstAt));
        vmovapd(xmm1, parked);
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

    void callFunction(const Instruction& instruction) {
        file_->skip(instruction);
        flushInto(instruction.inputs().front(), instruction.inputs().back());
        mov(rax, reinterpret_cast<std::uintptr_t>(scalarFunctionFor(instruction.op)));
        call(rax);
        file_->receive(0, instruction.out);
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

    void operate(const Instruction& instruction) {
        const std::array<int, 3> in = file_->read(instruction);
        const Xmm a = reg(in[0]);
        const Xmm b = instruction.op == Op::Square ? a : reg(in[1]);
        const Xmm out = reg(file_->write(instruction.out));
        switch (instruction.op) {
            case Op::Add: return wide_ ? vaddpd(out, a, b) : vaddsd(out, a, b);
            case Op::Subtract: return wide_ ? vsubpd(out, a, b) : vsubsd(out, a, b);
            case Op::Square:
            case Op::Multiply: return wide_ ? vmulpd(out, a, b) : vmulsd(out, a, b);
            case Op::Divide: return wide_ ? vdivpd(out, a, b) : vdivsd(out, a, b);
            case Op::Sqrt: return wide_ ? vsqrtpd(out, a) : vsqrtsd(out, a, a);
            case Op::Floor: return vroundpd(out, a, 9);
            case Op::Ceil: return vroundpd(out, a, 10);
            case Op::Negate: return vxorpd(out, a, constant(SignBit));
            case Op::Abs: vandpd(reg(firstScratch), a, constant(SignBit)); return vxorpd(out, a, reg(firstScratch));
            case Op::Sign: return sign(out, a);
            default: return choose(instruction.op, out, a, b, reg(in[2]));
        }
    }

    void sign(const Xmm& out, const Xmm& a) {
        const Xmm unit = reg(firstScratch);
        const Xmm signedAtAll = reg(firstScratch + 1);
        vandpd(unit, a, constant(SignBit));
        vorpd(unit, unit, constant(One));
        vcmpneq_oqpd(signedAtAll, a, constant(Zero));
        vblendvpd(out, a, unit, signedAtAll);
    }

    /// Comparisons, min, max and if. A lane with all bits set is a NaN, so or-ing in "unordered" keeps it undefined.
    void choose(Op op, const Xmm& out, const Xmm& a, const Xmm& b, const Xmm& c) {
        const Xmm holds = reg(firstScratch);
        const Xmm unordered = reg(firstScratch + 1);
        vcmpunordpd(unordered, a, op == Op::If ? a : b);
        switch (op) {
            case Op::If: vcmpneqpd(holds, a, constant(Zero)); break;
            case Op::Max: vcmplepd(holds, b, a); break;
            case Op::Less: vcmpltpd(holds, a, b); break;
            case Op::Equal: vcmpeqpd(holds, a, b); break;
            case Op::NotEqual: vcmpneqpd(holds, a, b); break;
            default: vcmplepd(holds, a, b);
        }
        if (op == Op::If) {
            vblendvpd(out, c, b, holds);
        } else if (op == Op::Min || op == Op::Max) {
            vblendvpd(out, b, a, holds);
        } else {
            vandpd(out, holds, constant(One));
        }
        vorpd(out, out, unordered);
    }

    const Tape& tape_;  // these three serve only while code is generated
    const MemoryLayout& layout_;
    RegisterFile* file_ = nullptr;
    const std::uint8_t* constants_ = nullptr;
    bool wide_ = false;
};

}  // namespace

std::shared_ptr<const NativeCode> emitX64(const Tape& tape, const MemoryLayout& layout) {
    try {
        const auto emitter = std::make_shared<Emitter>(tape, layout);
        auto code = std::make_shared<NativeCode>();
        for (const Tape::Pass& pass : tape.passes) {
            code->passes.push_back({emitter->function(pass, true), emitter->function(pass, false)});
        }
        emitter->setProtectModeRE();  // never writable and executable at once
        code->pages = emitter;
        return code;
    } catch (const Xbyak::Error& error) {
        if (error == Xbyak::ERR_CANT_PROTECT || error == Xbyak::ERR_CANT_ALLOC) return nullptr;
        throw;
    }
}

}  // namespace sodalab
