#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sodalab {

/// An array of bytes in the IDX format, which MNIST and its kin come in.
struct IdxArray {
    std::vector<std::size_t> sides;  // the first counts the samples
    std::vector<std::uint8_t> values;
};

/// The bytes of a plain or gzipped file. Memory is taken as the values come, never on the header's word.
/// Throws an InputError at `name`.
IdxArray parseIdx(std::string_view bytes, const std::string& name);

}  // namespace sodalab
