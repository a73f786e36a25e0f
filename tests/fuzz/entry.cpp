#include "tests/fuzz/fuzz.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        sodalab::fuzz::tryInput({reinterpret_cast<const char*>(data), size});
    } catch (const sodalab::InputError& error) {
        sodalab::fuzz::require(!error.problem().empty(), "a refusal gives its cause");
    }
    return 0;
}
