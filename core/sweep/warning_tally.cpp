#include "core/sweep/warning_tally.h"

#include <fmt/core.h>

namespace sodalab {

void WarningTally::add(std::size_t run, const std::vector<Outcome>& outcomes) {
    ++runs_;
    const std::vector<Warning>& warnings = outcomes.front().warnings;
    for (std::size_t place = 0; place < warnings.size(); ++place) {
        const std::string& text = warnings[place].text;
        Entry& entry = byTopic_[warnings[place].topic];
        const bool varies = entry.varies || (entry.runs > 0 && entry.text != text);
        if (entry.runs == 0 || run < entry.firstRun) entry = {run, place, text, entry.runs};
        entry.varies = varies;
        ++entry.runs;
    }
}

std::vector<std::string> WarningTally::texts(const SweepPlan& plan) const {
    std::vector<const Entry*> entries;
    entries.reserve(byTopic_.size());
    for (const auto& topic : byTopic_) entries.push_back(&topic.second);
    std::ranges::sort(entries, {}, [](const Entry* entry) { return std::pair(entry->firstRun, entry->place); });
    std::vector<std::string> texts;
    texts.reserve(entries.size());
    for (const Entry* entry : entries) {
        const bool everywhere = entry->runs == runs_ && !entry->varies;
        texts.push_back(everywhere
                            ? entry->text
                            : fmt::format("in {} of {} runs, {}at {}: {}", entry->runs, runs_,
                                          entry->runs > 1 ? "first " : "", plan.labelOf(entry->firstRun), entry->text));
    }
    return texts;
}

}  // namespace sodalab
