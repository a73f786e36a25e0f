#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace sodalab {

/// What a draw is for. The values are part of the file format: saved scenarios rest on the numbers they give.
enum class Purpose : std::uint8_t {
    Rand = 0,
    Randn = 1,
    Randsign = 2,
    Sample = 3,
    SampleSum = 4,
    SampleShare = 5,
    Shuffle = 6,
    Weights = 7,
    ToySample = 8,
    Minibatch = 9,
    Search = 10,
};

/// Counter-based randomness (Philox 4×64): the same key gives the same numbers, in any order of asking.
struct DrawKey {
    std::uint64_t seed = 0;
    Purpose purpose = Purpose::Rand;
    std::int64_t round = 0;
    std::int64_t iteration = 0;
    std::int64_t index = 0;
    std::int64_t block = 0;  // counts the fours of a long vector
};

/// Four independent draws from [0, 1).
std::array<double, 4> uniformDraws(const DrawKey& key);
/// Independent standard normal draws in at least the first `count` places.
std::array<double, 4> normalDraws(const DrawKey& key, std::size_t count = 4);

/// Any number of them. The first four are those above.
void fillUniform(DrawKey key, std::span<double> draws);
void fillNormal(DrawKey key, std::span<double> draws);

/// The first `count` of 0…size − 1 in a random order. A larger count begins with the same. It uses the key's index.
std::vector<int> shuffled(int size, int count, DrawKey key);

}  // namespace sodalab
