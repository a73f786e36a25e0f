#include "core/support/random.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/support/philox.h"

namespace sodalab {

std::array<double, 4> uniformDraws(const DrawKey& key) {
    const auto bits = philox({static_cast<std::uint64_t>(key.round), static_cast<std::uint64_t>(key.iteration),
                              static_cast<std::uint64_t>(key.index), static_cast<std::uint64_t>(key.block)},
                             {key.seed, static_cast<std::uint64_t>(key.purpose)});
    std::array<double, 4> draws{};
    for (std::size_t i = 0; i < draws.size(); ++i) draws[i] = static_cast<double>(bits[i] >> 11U) * 0x1p-53;
    return draws;
}

std::array<double, 4> normalDraws(const DrawKey& key, std::size_t count) {
    std::array<double, 4> draws = uniformDraws(key);
    for (std::size_t i = 0; i < count; i += 2) {  // Box–Muller
        const double radius = std::sqrt(-2 * std::log(1 - draws[i]));
        const double angle = 2 * std::numbers::pi * draws[i + 1];
        draws[i] = radius * std::cos(angle);
        draws[i + 1] = radius * std::sin(angle);
    }
    return draws;
}

void fillUniform(DrawKey key, std::span<double> draws) {
    for (std::size_t first = 0; first < draws.size(); first += 4, ++key.block)
        std::copy_n(uniformDraws(key).begin(), std::min<std::size_t>(4, draws.size() - first), &draws[first]);
}

void fillNormal(DrawKey key, std::span<double> draws) {
    for (std::size_t first = 0; first < draws.size(); first += 4, ++key.block) {
        const std::size_t count = std::min<std::size_t>(4, draws.size() - first);
        std::copy_n(normalDraws(key, count).begin(), count, &draws[first]);
    }
}

std::vector<int> shuffled(int size, int count, DrawKey key) {
    std::vector<int> order(static_cast<std::size_t>(size));
    std::iota(order.begin(), order.end(), 0);
    for (int i = 0; i < count; ++i) {  // Fisher–Yates
        key.index = i;
        std::swap(order[i], order[i + static_cast<int>(uniformDraws(key)[0] * (size - i))]);
    }
    order.resize(static_cast<std::size_t>(count));
    return order;
}

}  // namespace sodalab
