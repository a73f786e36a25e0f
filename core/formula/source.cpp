#include "core/formula/source.h"

#include <algorithm>

#include "core/support/random.h"

namespace sodalab {

double Source::at(double t, std::uint64_t seed) const {
    if (kind == Kind::Round) return t;
    const auto round = static_cast<std::int64_t>(t);
    if (kind == Kind::Data) return column->at(static_cast<std::size_t>(std::max<std::int64_t>(round - 1 - number, 0)));
    if (kind == Kind::Rand) return uniformDraws({seed, Purpose::Rand, round, 0, number})[0];
    if (kind == Kind::Randn) return normalDraws({seed, Purpose::Randn, round, 0, number}, 1)[0];
    return uniformDraws({seed, Purpose::Randsign, round, 0, number})[0] < 0.5 ? -1 : 1;
}

}  // namespace sodalab
