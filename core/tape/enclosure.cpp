#include "core/tape/enclosure.h"

#include <numbers>

#include "core/formula/op_math.h"

namespace sodalab {
namespace {

using enum Texture;
using std::numbers::pi;

constexpr Enclosure anything{{-infinity, infinity}, Broken};
constexpr Enclosure nothing{{undefined, undefined}, Undefined};
constexpr Enclosure eitherTruth{{0, 1}, Broken};

bool isPoint(const Interval& a) {
    return a.low == a.high;
}

Enclosure between(double a, double b, Texture texture = Smooth) {
    return {a <= b ? Interval{a, b} : Interval{b, a}, texture};
}

Enclosure monotone(Op op, const Interval& a, Texture texture = Smooth) {
    return between(applyOp(op, a.low, 0, 0), applyOp(op, a.high, 0, 0), texture);
}

/// For a monotone operation that is defined within `domain`, and has no finite slope at its ends.
Enclosure monotoneWithin(Op op, const Interval& a, const Interval& domain) {
    if (a.high < domain.low || a.low > domain.high) return nothing;
    const Interval part{std::max(a.low, domain.low), std::min(a.high, domain.high)};
    const bool touches = part.low == domain.low || (part.high == domain.high && domain.high < infinity);
    return monotone(op, part, part != a ? Broken : (touches ? Kinked : Smooth));
}

Interval sizesOf(const Interval& a) {
    return {std::max({0.0, a.low, -a.high}), std::max(-a.low, a.high)};
}

/// Whether the interval holds phase + k·period for some whole k.
bool holdsPhase(const Interval& a, double phase, double period) {
    return !(a.width() < period) || std::ceil((a.low - phase) / period) <= (a.high - phase) / period;
}

Enclosure wave(Op op, const Interval& a, double crest) {
    const bool top = holdsPhase(a, crest, 2 * pi);
    const bool bottom = holdsPhase(a, crest + pi, 2 * pi);
    const Enclosure ends = top && bottom ? Enclosure{} : monotone(op, a);
    return {{bottom ? -1 : ends.low, top ? 1 : ends.high}};
}

Enclosure quotient(const Interval& a, const Interval& b) {
    if (!b.contains(0)) return {productOf(a, {1 / b.high, 1 / b.low})};
    if ((b.low < 0) == (b.high > 0)) return anything;
    return {productOf(a, b.low == 0 ? Interval{1 / b.high, infinity} : Interval{-infinity, 1 / b.low}), Broken};
}

Enclosure power(const Interval& a, const Interval& b) {
    const auto raised = [&](const Interval& base, Texture texture) {
        const auto [low, high] = std::minmax({std::pow(base.low, b.low), std::pow(base.low, b.high),
                                              std::pow(base.high, b.low), std::pow(base.high, b.high)});
        return Enclosure{{low, high}, texture};
    };
    if (isPoint(b) && b.low == std::floor(b.low)) {
        if (b.low < 0 && a.contains(0)) return anything;
        return raised(std::fmod(b.low, 2) == 0 ? sizesOf(a) : a, Smooth);
    }
    if (a.low >= 0) return raised(a, a.low > 0 ? Smooth : (b.low > 0 ? Kinked : Broken));
    if (!isPoint(b)) return anything;
    return a.high < 0 ? nothing : raised({0, a.high}, Broken);
}

Enclosure angle(const Interval& a, const Interval& b) {
    if (a.contains(0) && b.low <= 0) return {{-pi, pi}, Broken};  // across the cut
    const auto [low, high] = std::minmax(
        {std::atan2(a.low, b.low), std::atan2(a.low, b.high), std::atan2(a.high, b.low), std::atan2(a.high, b.high)});
    return {{low, high}};
}

Enclosure remainder(const Interval& a, const Interval& b) {
    const Enclosure turns = monotone(Op::Floor, quotient(a, b));
    if (!isPoint(turns) || b.contains(0)) return {{std::min(0.0, b.low), std::max(0.0, b.high)}, Broken};
    const Interval whole = productOf(turns, b);
    return {{a.low - whole.high, a.high - whole.low}};
}

Enclosure truth(bool surelyTrue, bool surelyFalse) {
    return surelyTrue ? between(1, 1) : (surelyFalse ? between(0, 0) : eitherTruth);
}

bool isTrue(const Enclosure& a) {
    return a.low > 0 || a.high < 0;
}

bool isFalse(const Enclosure& a) {
    return a.low == 0 && a.high == 0;
}

Enclosure choice(const Enclosure& condition, const Enclosure& yes, const Enclosure& no) {
    if (condition.texture == Undefined) return nothing;
    if (isTrue(condition) || isFalse(condition)) {
        const Enclosure& taken = isTrue(condition) ? yes : no;
        return {taken, condition.texture == Broken ? std::max(taken.texture, Broken) : taken.texture};
    }
    if (yes.texture == Undefined && no.texture == Undefined) return nothing;
    return {{std::fmin(yes.low, no.low), std::fmax(yes.high, no.high)}, Broken};
}

/// With the texture that the operation itself adds.
Enclosure rangeOf(Op op, const Enclosure& a, const Enclosure& b) {
    const auto apart = [&] { return a.high < b.low || b.high < a.low; };
    switch (op) {
        case Op::Negate: return {{-a.high, -a.low}};
        case Op::Add: return {{a.low + b.low, a.high + b.high}};
        case Op::Subtract: return {{a.low - b.high, a.high - b.low}};
        case Op::Multiply: return {productOf(a, b)};
        case Op::Divide: return quotient(a, b);
        case Op::Square: return monotone(Op::Square, sizesOf(a));
        case Op::Cosh: return monotone(Op::Cosh, sizesOf(a));
        case Op::Abs: return {sizesOf(a), a.contains(0) ? Kinked : Smooth};
        case Op::Sign:
        case Op::Floor:
        case Op::Ceil: {
            const Enclosure steps = monotone(op, a);
            return {steps, isPoint(steps) ? Smooth : Broken};
        }
        case Op::Sin: return wave(op, a, pi / 2);
        case Op::Cos: return wave(op, a, 0);
        case Op::Tan: return holdsPhase(a, pi / 2, pi) ? anything : monotone(op, a);
        case Op::Asin:
        case Op::Acos: return monotoneWithin(op, a, {-1, 1});
        case Op::Sqrt:
        case Op::Log:
        case Op::Log2:
        case Op::Log10: return monotoneWithin(op, a, {0, infinity});
        case Op::Log1p: return monotoneWithin(op, a, {-1, infinity});
        case Op::Atan:
        case Op::Sinh:
        case Op::Tanh:
        case Op::Exp:
        case Op::Sigmoid:
        case Op::Softplus: return monotone(op, a);
        case Op::Power: return power(a, b);
        case Op::Atan2: return angle(a, b);
        case Op::OddRoot:
        case Op::LogAddExp: {  // both rise with each operand that is not constant
            const bool steep = op == Op::OddRoot && a.contains(0);
            return between(applyOp(op, a.low, b.low, 0), applyOp(op, a.high, b.high, 0), steep ? Kinked : Smooth);
        }
        case Op::Min: return {{std::min(a.low, b.low), std::min(a.high, b.high)}, apart() ? Smooth : Kinked};
        case Op::Max: return {{std::max(a.low, b.low), std::max(a.high, b.high)}, apart() ? Smooth : Kinked};
        case Op::Mod: return remainder(a, b);
        case Op::Not: return truth(isFalse(a), isTrue(a));
        case Op::Less: return truth(a.high < b.low, a.low >= b.high);
        case Op::LessEqual: return truth(a.high <= b.low, a.low > b.high);
        case Op::Equal: return truth(false, apart());
        case Op::NotEqual: return truth(apart(), false);
        default: return anything;
    }
}

}  // namespace

Enclosure enclose(Op op, const Enclosure& a, const Enclosure& b, const Enclosure& c) {
    if (op == Op::If) return choice(a, b, c);
    if (op == Op::And) return choice(a, choice(b, between(1, 1), between(0, 0)), between(0, 0));
    if (op == Op::Or) return choice(a, between(1, 1), choice(b, between(1, 1), between(0, 0)));
    const Enclosure& second = operandCount(op) == 2 ? b : a;
    const Texture inherited = std::max(a.texture, second.texture);
    if (inherited == Undefined) return nothing;
    if (isPoint(a) && isPoint(second)) {
        const double value = applyOp(op, a.low, second.low, 0);
        return std::isnan(value) ? nothing : Enclosure{{value, value}, inherited};
    }
    Enclosure result = rangeOf(op, a, second);
    if (result.texture == Undefined) return result;
    if (!(result.low <= result.high)) return anything;  // ∞ − ∞
    result.texture = std::max(result.texture, inherited);
    return result;
}

}  // namespace sodalab
