#pragma once

#include <xbyak/xbyak.h>
#include <bit>

#include "core/tape/kernels.h"
#include "core/tape/register_file.h"

namespace sodalab {

/// The formulas' operations as AVX2 code, on single numbers or on groups of lanes. Vector registers 0 to 9 belong to
/// the RegisterFile. rbx points at the memory, and rax counts a loop's bytes.
class X64Operations : public Xbyak::CodeGenerator {
protected:
    using Xmm = Xbyak::Xmm;
    using Ymm = Xbyak::Ymm;
    enum Constant : std::uint8_t { SignBit, One, Zero };

    static constexpr int firstSum = RegisterFile::size;
    static constexpr int firstScratch = firstSum + mostMeansInLoop;
    static constexpr std::size_t groupBytes = laneGroup * sizeof(double);

    explicit X64Operations(std::size_t bytes) : CodeGenerator(bytes, Xbyak::DontSetProtectRWE), constants_(getCurr()) {
        for (const double value : {-0.0, 1.0, 0.0}) {
            for (std::size_t lane = 0; lane < laneGroup; ++lane) dq(std::bit_cast<std::uint64_t>(value));
        }
    }

    /// In the memory, in doubles.
    virtual std::size_t offsetOf(Slot slot) const = 0;
    Xbyak::Address constant(Constant which) const { return ptr[rip + (constants_ + which * groupBytes)]; }
    Xbyak::Address start(Slot slot) const { return ptr[rbx + sizeof(double) * offsetOf(slot)]; }
    Xmm reg(int index) const { return wide_ ? Ymm(index) : Xmm(index); }  // NOLINT: an Xmm keeps its width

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

    void callFunction(const Instruction& instruction) {
        file_->skip(instruction);
        flushInto(instruction.inputs().front(), instruction.inputs().back());
        mov(rax, reinterpret_cast<std::uintptr_t>(scalarFunctionFor(instruction.op)));
        call(rax);
        file_->receive(0, instruction.out);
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

    RegisterFile* file_ = nullptr;
    const std::uint8_t* constants_;
    bool wide_ = false;
};

/// Null if the system refuses to make memory executable. The code is never writable and executable at once.
template <class Generator>
std::shared_ptr<Generator> generated(const auto& write, const auto&... arguments) {
    try {
        auto generator = std::make_shared<Generator>(arguments...);
        write(*generator);
        generator->setProtectModeRE();
        return generator;
    } catch (const Xbyak::Error& error) {
        if (error == Xbyak::ERR_CANT_PROTECT || error == Xbyak::ERR_CANT_ALLOC) return nullptr;
        throw;
    }
}

}  // namespace sodalab
