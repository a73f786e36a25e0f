#pragma once

#include <array>
#include <cstdint>

namespace sodalab {

/// The upper 64 bits of a·b. Standard C++ has no wider integer.
constexpr std::uint64_t highProduct(std::uint64_t a, std::uint64_t b) {
    constexpr std::uint64_t low = 0xFFFF'FFFF;
    const std::uint64_t first = (a >> 32U) * (b & low) + ((a & low) * (b & low) >> 32U);
    const std::uint64_t second = (a & low) * (b >> 32U) + (first & low);
    return (a >> 32U) * (b >> 32U) + (first >> 32U) + (second >> 32U);
}

/// Philox 4×64 with ten rounds, for systems that have no package of Random123. It gives the same bits, more slowly.
constexpr std::array<std::uint64_t, 4> portablePhilox(std::array<std::uint64_t, 4> counter,
                                                      std::array<std::uint64_t, 2> key) {
    constexpr std::array<std::uint64_t, 2> multiplier = {0xD2E7'470E'E14C'6C93, 0xCA5A'8263'9512'1157};
    constexpr std::array<std::uint64_t, 2> keyStep = {0x9E37'79B9'7F4A'7C15, 0xBB67'AE85'84CA'A73B};
    for (int round = 0; round < 10; ++round) {
        counter = {highProduct(multiplier[1], counter[2]) ^ counter[1] ^ key[0], multiplier[1] * counter[2],
                   highProduct(multiplier[0], counter[0]) ^ counter[3] ^ key[1], multiplier[0] * counter[0]};
        key = {key[0] + keyStep[0], key[1] + keyStep[1]};
    }
    return counter;
}

}  // namespace sodalab
