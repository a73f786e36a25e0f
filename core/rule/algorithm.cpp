#include "core/rule/algorithm.h"

#include "core/formula/lexer.h"
#include "core/rule/statements.h"

namespace sodalab {
namespace {

std::set<std::string> countersOf(const MethodSpec& spec) {
    std::set<std::string> names;
    for (const RuleText& block : ruleTexts) {
        try {
            for (const Statement& statement : statementsOf(spec.*block.text, block.key)) {
                if (statement.kind != Statement::Kind::For) continue;
                for (const Span formula : statement.formulas)
                    names.insert(canonicalName(statement.at(formula)).value_or(""));
            }
        } catch (const RuleError&) {
            return {};  // binding reports it
        }
    }
    return names;
}

}  // namespace

Algorithm::Algorithm(MethodSpec given, const std::optional<Method>& fastPath)
    : spec(std::move(given)),
      hasFastPath(fastPath.has_value()),
      method(fastPath.value_or(OnlineGda())),
      counters(spec.parameters.empty() ? std::set<std::string>() : countersOf(spec)) {
    if (hasFastPath) static_cast<Description&>(*this) = ask([](auto own) { return own.describe(); });
    key = spec.name;
    label = spec.title.empty() ? spec.name : spec.title;
    summary = spec.summary;
    if (hasFastPath && !takes(Knob::Steps)) return;  // one of the paper's three
    knobs = {Knob::Steps, Knob::Until, Knob::Noise};
    theorems = {8, 4};  // ruling 16
}

}  // namespace sodalab
