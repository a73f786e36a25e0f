#include "ui/figures/date_ticks.h"

namespace sodalab {
namespace {

/// A stretch of the calendar: so many months, or else so many seconds.
struct Stride {
    Grain grain;
    int months = 0;
    double seconds = 0;

    /// The number of the stretch that holds this time.
    double countAt(double time) const {
        if (months == 0) return std::floor(time / seconds);
        const std::chrono::year_month_day day = dayOf(time);
        const int month = 12 * static_cast<int>(day.year()) + static_cast<int>(static_cast<unsigned>(day.month())) - 1;
        return std::floor(static_cast<double>(month) / months);
    }
};

/// From the shortest on.
std::vector<Stride> strides() {
    std::vector<Stride> all;
    for (const double seconds : {1, 5, 15, 30}) all.push_back({Grain::Second, 0, seconds});
    for (const double minutes : {1, 5, 15, 30, 60, 180, 360, 720}) all.push_back({Grain::Minute, 0, 60 * minutes});
    for (const double days : {1, 2, 4, 7, 14}) all.push_back({Grain::Day, 0, secondsInDay * days});
    for (const int months : {1, 2}) all.push_back({Grain::Month, months});
    for (const int months : {3, 6}) all.push_back({Grain::Quarter, months});
    for (const int years : {1, 2, 5, 10, 20, 50, 100, 200, 500}) all.push_back({Grain::Year, 12 * years});
    return all;
}

}  // namespace

std::vector<Tick> calendarTicks(const Dates& dates, Interval rounds, int most) {
    const std::vector<double>& times = dates.seconds;
    const double low = std::max(1.0, std::ceil(rounds.low));
    const double high = std::min(static_cast<double>(times.size()), std::floor(rounds.high));
    if (!dates.ascending || !(low < high)) return {};
    const auto first = times.begin() + static_cast<std::ptrdiff_t>(low) - 1;
    const auto end = times.begin() + static_cast<std::ptrdiff_t>(high);
    const double room = most * (high - low) / rounds.width();
    for (const Stride& stride : strides()) {
        if (stride.grain > dates.grain || stride.countAt(*(end - 1)) - stride.countAt(*first) > room) continue;
        const Grain grain =
            stride.grain == Grain::Quarter && dates.grain > Grain::Quarter ? Grain::Month : stride.grain;
        std::vector<Tick> ticks;
        for (auto at = first; at != end;) {
            const double count = stride.countAt(*at);
            const double before = at == times.begin() ? *at - 1 : *(at - 1);
            const auto round = static_cast<double>(at - times.begin() + 1);
            // Where rows are missing, the starts of two stretches may lie close together.
            const bool apart = ticks.empty() || round - ticks.back().value >= 0.7 * rounds.width() / most;
            if (stride.countAt(before) != count && apart) ticks.push_back({round, dateText(*at, grain)});
            at = std::partition_point(at, end, [&](double time) { return stride.countAt(time) == count; });
        }
        return ticks.size() < 2 ? std::vector<Tick>() : ticks;
    }
    return {};
}

}  // namespace sodalab
