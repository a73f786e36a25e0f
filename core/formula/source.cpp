#include "core/formula/source.h"

#include <algorithm>

#include "core/support/random.h"

namespace sodalab {

double Source::at(double t, std::uint64_t seed) const {
    double value = t;
    if (kind != Kind::Round) fill(t, seed, {&value, 1});
    return value;
}

void Source::fill(double t, std::uint64_t seed, std::span<double> entries) const {
    if (kind == Kind::Round) return std::fill(entries.begin(), entries.end(), t);
    const auto round = static_cast<std::int64_t>(t);
    if (kind == Kind::Data) {
        const auto row = static_cast<std::size_t>(std::max<std::int64_t>(round - 1 - number, 0));
        std::copy_n(&column->at(row * entries.size()), entries.size(), entries.begin());
    } else if (kind == Kind::Randn) {
        fillNormal({seed, Purpose::Randn, round, 0, number}, entries);
    } else if (kind == Kind::Rand) {
        fillUniform({seed, Purpose::Rand, round, 0, number}, entries);
    } else {
        fillUniform({seed, Purpose::Randsign, round, 0, number}, entries);
        for (double& entry : entries) entry = entry < 0.5 ? -1 : 1;
    }
}

}  // namespace sodalab
