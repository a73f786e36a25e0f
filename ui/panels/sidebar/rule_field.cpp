#include "ui/panels/sidebar/rule_field.h"

#include <QPlainTextEdit>
#include <QToolButton>

#include "core/scenario/edit.h"
#include "core/scenario/method_settings.h"
#include "core/support/text.h"
#include "ui/panels/widgets/look.h"
#include "ui/session/worker.h"

namespace sodalab {
namespace {

/// Throws RuleError.
bool assigns(const std::string& text, const std::string& name) {
    return std::ranges::any_of(statementsOf(text, ""), [&](const Statement& statement) {
        return std::ranges::count(statement.names, name, &std::pair<std::string, Span>::first) > 0;
    });
}

}  // namespace

RuleField::RuleField(Document& document, const std::string& method, const std::string& block)
    : CodeField(document, "method." + method + "." + block, block == "rule" ? 2 : 1, true) {
    editor_->setAccessibleName(QString::fromStdString(block));
    editor_->setToolTip(
        tipText("Lines are name = formula, or for j = 1 to K … end.\nThey can use x, y, t, k, count, w, eta_x, eta_y, "
                "ell, mu, kappa, I, "
                "grad_x(x, y), grad_y(x, y), hess_xy(x, y) and its like, solve(M, v), proj_x(v) and proj_y(v)."));
    if (block == "start") editor_->setPlaceholderText("its memory, such as m = 0");
    addOther_->setObjectName("addMemory");
    addOther_->setToolTip(tipText("Keep it from one iteration to the next"));
}

void RuleField::tryAgain() {
    later(this, [this] {
        if (isWrong()) commit();
    });
}

/// A letter typed before "x = …" makes a rule that compiles and leaves x standing. It must not become the last good
/// run.
bool RuleField::isRipe(const std::string& accepted) const {
    return std::ranges::all_of(std::array{"x", "y"}, [&](const char* player) {
        return assigns(draft(), player) || !assigns(accepted, player);
    });
}

int RuleField::meet(const FormulaError& fault) {
    const Statement& at = dynamic_cast<const RuleError&>(fault).at;
    const std::string name = fault.unknownName;
    if (name.empty()) return at.line;
    const std::string method = Key(key_).owner;
    if (!assigns(draft(), name)) {
        const MethodParameter parameter =
            at.kind == Statement::Kind::For ? MethodParameter{name, 5, 1, 20} : MethodParameter{name, 0.5, -1, 1};
        offer(addSlider_, "+ Add a slider for " + menuText(abridged(name, 16)),
              [method, parameter](Scenario& scenario) {
                  applySetting(scenario, "method." + method + ".params." + parameter.name, valueOf(parameter));
              });
    } else if (at.block != ruleTexts[0].key) {
        offer(addOther_, "+ Begin " + menuText(abridged(name, 16)) + " at 0", [method, name](Scenario& scenario) {
            MethodSpec spec = (*findAlgorithm(method, scenario.methods))->spec;
            spec.start += (spec.start.empty() || spec.start.ends_with('\n') ? "" : "\n") + name + " = 0";
            putMethod(scenario, std::move(spec));
        });
    }
    return at.line;
}

}  // namespace sodalab
