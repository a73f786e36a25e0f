#include "core/vector/reply.h"

#include "core/solver/cuts.h"

namespace sodalab {
namespace {

Set searchedForEnvelope(const VectorGame& game, const Survey& survey) {
    return survey.mu > 0 && isConvex(bendInY(game.form(), survey, game.ySet())) ? game.ySet() : game.ySet().searched();
}

}  // namespace

Reply::Reply(Probe& probe, Side side, Set set, Bend bend, Minimiser::Care care)
    : probe_(probe), side_(side), minimiser_(std::move(set), bend, care) {
    objective_.value = [this](const Coordinates& own) {
        side_ == Side::X ? probe_.setX(own) : probe_.setY(own);
        return side_ == Side::X ? probe_.value() : -probe_.value();
    };
    objective_.slope = [this](const Coordinates& own, Coordinates& slope) {
        side_ == Side::X ? probe_.setX(own) : probe_.setY(own);
        slope = side_ == Side::X ? probe_.slopeX() : probe_.slopeY();
        if (side_ == Side::Y) slope *= -1;
    };
}

Low Reply::to(const Coordinates& other, const Coordinates* hint, double coupling) {
    side_ == Side::X ? probe_.setY(other) : probe_.setX(other);
    Low low = minimiser_.lowest(objective_, hint, 1e-15 * coupling * other.norm());
    if (side_ == Side::Y) low.value = -low.value;
    if (!(low.point.norm() < 1e90)) low.value = undefined;  // F has no maximum
    return low;
}

Coordinates envelopeSlope(Probe& probe, const Coordinates& x, const Low& top,
                          const std::function<Low(const Coordinates&)>& reply) {
    if (!std::isfinite(top.value)) return Coordinates::Constant(x.size(), undefined);
    probe.setX(x);
    probe.setY(top.point);
    Coordinates slope = probe.slopeX();
    const VectorGame& game = probe.game();
    if (!game.form().kinksMove || game.ySet().freeDimensions() > mostDimensionsForCuts || !top.isSure) return slope;
    for (int k = 0; k < x.size(); ++k) {
        const double step = 1e-5 * game.xSet().bounds()[k].width();
        const Coordinates shift = step * Coordinates::Unit(x.size(), k);
        const double difference = (reply(x + shift).value - reply(x - shift).value) / (2 * step);
        if (std::abs(difference - slope[k]) > 1e-6 * (std::abs(slope[k]) + std::abs(top.value))) slope[k] = difference;
    }
    return slope;
}

VectorResponder::VectorResponder(const VectorWindow& window, const Survey& survey, Minimiser::Care care, const Job& job)
    : probe_(window, job),
      coupling_(survey.coupling),
      usual_(probe_, Side::Y, searchedForEnvelope(window.game(), survey),
             bendInY(window.game().form(), survey, window.game().ySet()), care) {
    const VectorGame& game = window.game();
    const Form& form = game.form();
    if (!game.xSet().confines() && form.degreeInY > 1 && form.degree > 2 &&
        isConvex(bendInY(form, survey, game.ySet())))
        wary_.emplace(probe_, Side::Y, searchedForEnvelope(game, survey), form.kinksInY ? Bend::Rough : Bend::Smooth,
                      care);
}

Low VectorResponder::respond(int t, const Coordinates& x, const Coordinates* hint) {
    probe_.setRound(t);
    Low top = usual_.to(x, hint, coupling_);
    if (!wary_ || contains(probe_.game().xSet().bounds(), entriesOf(x))) return top;
    Low other = wary_->to(x);
    return other.value > top.value + 1e-9 * std::abs(top.value) ? other : top;
}

Coordinates VectorResponder::slope(int t, const Coordinates& x, const Low& top) {
    probe_.setRound(t);
    return envelopeSlope(probe_, x, top, [&](const Coordinates& near) { return respond(t, near); });
}

}  // namespace sodalab
