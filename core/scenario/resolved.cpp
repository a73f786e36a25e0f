#include "core/scenario/resolved.h"

#include <fmt/core.h>

#include "core/scenario/codec.h"

namespace sodalab {
namespace {

/// The 64-bit FNV-1a hash of the text around the fingerprint. Spaces and line ends are left out, as editors change
/// them.
std::string fingerprintOf(std::string_view before, std::string_view after) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const std::string_view part : {before, after}) {
        for (const unsigned char byte : part) hash = byte > ' ' ? (hash ^ byte) * 0x100000001b3 : hash;
    }
    return fmt::format("{:016x}", hash);
}

std::vector<double> stepsOf(const Value* list) {
    std::vector<double> steps;
    if (list == nullptr) return steps;
    for (const Value& item : list->items) steps.push_back(codec::number(item, {.least = 0}));
    return steps;
}

}  // namespace

const Resolved* resolvedOf(const Scenario& scenario) {
    const Scenario* subject = scenario.resolution.subject.get();
    const bool same = subject != nullptr && sameFunctions(scenario, *subject) && scenario.stated == subject->stated &&
                      scenario.run == subject->run && scenario.learners == subject->learners;
    return same ? &scenario.resolution.values : nullptr;
}

std::string withResolved(std::string text, const Resolved& resolved) {
    Value table = Value::ofTable().with("ell", codec::write(resolved.ell)).with("mu", codec::write(resolved.mu));
    if (!resolved.etaX.empty())
        table.with("eta_x", Value::ofNumbers(resolved.etaX)).with("eta_y", Value::ofNumbers(resolved.etaY));
    text += "\n[resolved]\n";
    for (const Value& item : table.items) text += item.key + " = " + tomlText(item) + "\n";
    text += "fingerprint = \"";
    return text + fingerprintOf(text, "\"") + "\"\n";
}

void readResolved(Scenario& scenario, const Value& table, std::string_view text) {
    codec::requireTable(table, "a table under [resolved]");
    codec::requireKeys(table, {"ell", "mu", "eta_x", "eta_y", "fingerprint"});
    Resolution resolution;
    resolution.present = true;
    Resolved& values = resolution.values;
    values.etaX = stepsOf(table.find("eta_x"));
    values.etaY = stepsOf(table.find("eta_y"));
    if (const Value* ell = table.find("ell")) values.ell = codec::number(*ell, {.least = 0});
    if (const Value* mu = table.find("mu")) values.mu = codec::number(*mu);

    const std::string print = table.find("fingerprint") != nullptr ? table.find("fingerprint")->text : "";
    const std::size_t at = text.rfind(print);
    const bool whole = values.etaX.size() == scenario.learners.size() && values.etaY.size() == values.etaX.size();
    if (whole && at != std::string_view::npos &&
        fingerprintOf(text.substr(0, at), text.substr(at + print.size())) == print)
        resolution.subject = std::make_shared<const Scenario>(scenario);
    scenario.resolution = std::move(resolution);
}

}  // namespace sodalab
