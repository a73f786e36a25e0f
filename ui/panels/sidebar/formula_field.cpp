#include "ui/panels/sidebar/formula_field.h"

#include <QPlainTextEdit>
#include <QToolButton>

#include "core/formula/names.h"
#include "core/scenario/edit.h"
#include "core/support/text.h"
#include "ui/panels/widgets/look.h"
#include "ui/session/player_edits.h"

namespace sodalab {

FormulaField::FormulaField(Document& document, const std::string& key)
    : CodeField(document, key, key == "game.f" ? 2 : 1, false) {
    std::vector<std::string> functions = functionNames();
    std::erase_if(functions,
                  [](const std::string& name) { return findFunction(name)->kind == Function::Kind::OfRule; });
    editor_->setAccessibleName("formula");
    editor_->setToolTip(tipText(
        "x minimises, y maximises and t is the round; x1, x2… are coordinates, and x' A y is a product.\nFunctions: " +
        QString::fromStdString(listOf(functions, "and"))));
    addOther_->setObjectName("addArray");
    addOther_->setToolTip(tipText("Make it a vector or a matrix that fits, to type or paste into"));
}

void FormulaField::apply(Scenario& scenario) const {
    applySetting(scenario, key_, Value::ofText(draft().empty() ? " " : draft()));
    fitDimensions(scenario);
}

int FormulaField::meet(const FormulaError& fault) {
    const std::string name = fault.unknownName;
    if (name.empty()) return 0;
    offer(addSlider_, "+ Add a slider for " + menuText(abridged(name, 16)),
          [name](Scenario& scenario) { defineParameter(scenario, name, Value::ofNumber(1)); });
    offer(addOther_, "or a matrix", [this, name](Scenario& scenario) {
        Scenario typed = scenario;
        CodeField::apply(typed);
        defineParameter(scenario, name, codec::write(arrayThatFits(typed, name)));
    });
    return 0;
}

}  // namespace sodalab
