#include "core/support/philox.h"
#include "core/support/random.h"
#include "tests/support/support.h"

using namespace sodalab;

/// A saved scenario must draw the same numbers whether or not the build found Random123.
class PhiloxTest : public QObject {
    Q_OBJECT

private slots:
    /// The C++26 standard states the 10,000th word of std::philox4x64 with its default seed.
    void thePortableGeneratorGivesTheStandardsWord() {
        QCOMPARE(portablePhilox({2499, 0, 0, 0}, {20111115, 0})[3], std::uint64_t{3409172418970261260});
    }

    /// The draws are Random123's wherever it is installed, as in CI.
    void thePortableGeneratorAgreesWithTheDraws() {
        std::array<std::uint64_t, 4> words{};
        for (int trial = 0; trial < 10'000; ++trial) {
            const auto [seed, round, iteration, index] = words;
            const auto draws = uniformDraws({seed, Purpose::SampleShare, static_cast<std::int64_t>(round),
                                             static_cast<std::int64_t>(iteration), static_cast<std::int64_t>(index)});
            words = portablePhilox({round, iteration, index, 0}, {seed, static_cast<int>(Purpose::SampleShare)});
            for (std::size_t i = 0; i < words.size(); ++i)
                QCOMPARE(static_cast<std::uint64_t>(draws[i] * 0x1p53), words[i] >> 11U);
        }
    }
};

QTEST_APPLESS_MAIN(PhiloxTest)
#include "philox_test.moc"
