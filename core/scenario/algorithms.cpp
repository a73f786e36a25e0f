#include "core/scenario/algorithms.h"

#include "core/scenario/method_settings.h"
#include "core/support/text.h"
#include "core/toml/parser.h"

namespace sodalab {
namespace {

std::vector<AlgorithmRef> readShipped() {
    const std::vector<std::string_view> files = {
#include <shipped_methods.inc>
    };
    std::vector<MethodSpec> specs;
    for (const std::string_view file : files) {
        const Value table = parseToml(file, "a shipped method").items.at(0).items.at(0);
        MethodSpec& spec = specs.emplace_back(MethodSpec{table.key});
        for (const Value& item : table.items) setOnMethod(spec, item.key, item);
    }
    std::vector<AlgorithmRef> all;
    const auto addFast = [&](auto method) {
        const auto spec = std::ranges::find(specs, method.describe().key, &MethodSpec::name);
        all.emplace_back(*spec, method);
        specs.erase(spec);
    };
    [&]<class... Each>(const std::variant<Each...>&) { (addFast(Each()), ...); }(Method());
    const std::vector<std::string> families = {"Descent-ascent", "Looking ahead", "Momentum", "Adaptive steps",
                                               "Second order"};
    std::ranges::stable_sort(specs, {},
                             [&](const MethodSpec& spec) { return std::ranges::find(families, spec.family); });
    for (MethodSpec& spec : specs) all.emplace_back(std::move(spec));
    return all;
}

}  // namespace

std::span<const AlgorithmRef> algorithms() {
    static const std::vector<AlgorithmRef> all = readShipped();
    return all;
}

const AlgorithmRef* findAlgorithm(std::string_view name, std::span<const AlgorithmRef> own) {
    const auto folded = [](std::string_view text) { return replaced(lowerCase(trimmed(text)), "_", "-"); };
    const std::string wanted = folded(name);
    for (const auto word : {&Description::key, &Description::label}) {
        for (const auto list : {own, algorithms()}) {
            for (const AlgorithmRef& algorithm : list) {
                if (folded((*algorithm).*word) == wanted) return &algorithm;
            }
        }
    }
    return nullptr;
}

}  // namespace sodalab
