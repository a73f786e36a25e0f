#include "ui/panels/sidebar/names_menu.h"

#include <QMenu>

#include "core/scenario/edit.h"
#include "core/support/numbers.h"
#include "ui/panels/widgets/form.h"
#include "ui/panels/widgets/look.h"
#include "ui/render/typeset.h"
#include "ui/session/name_edits.h"
#include "ui/session/player_edits.h"

namespace sodalab {
namespace {

using Texts = std::vector<std::string>;

std::function<void()> removalOf(Document& document, const std::string& name) {
    return [&document, name] { document.edit([&](Scenario& scenario) { removeFromGame(scenario, name); }); };
}

/// One with no name is new.
void editParameter(QWidget* parent, Document& document, const Parameter& old) {
    std::vector<FormField> fields = {{"Name", old.name, "a, or omega for ω"}};
    if (!old.array) {
        fields.insert(fields.end(), {{"Value", exactText(old.value)},
                                     {"Slider from", exactText(old.min.value_or(undefined)), "as suits the value"},
                                     {"Slider to", exactText(old.max.value_or(undefined)), "as suits the value"}});
    }
    const auto apply = [&document, name = old.name](const Texts& texts) {
        document.edit([&](Scenario& scenario) {
            Value table = Value::ofTable();
            for (std::size_t i = 1; i < texts.size(); ++i) {
                if (i == 1 || !texts[i].empty())
                    table.with(std::array{"value", "min", "max"}.at(i - 1), typedValue(texts[i]));
            }
            if (name.empty()) return defineParameter(scenario, texts[0], table);
            for (Parameter& parameter : scenario.parameters) {
                if (parameter.name == name) parameter.min = parameter.max = std::nullopt;
            }
            if (!table.items.empty()) applySetting(scenario, "params." + name, table);
            renameInGame(scenario, name, texts[0]);
        });
    };
    openForm(parent, "A parameter", fields, apply, old.name.empty() ? nullptr : removalOf(document, old.name));
}

void editPart(QWidget* parent, Document& document, const NamedPart& old) {
    const auto apply = [&document, name = old.name](const Texts& texts) {
        document.edit([&](Scenario& scenario) {
            const Value formula = Value::ofText(texts[1].empty() ? " " : texts[1]);
            if (name.empty()) return definePart(scenario, texts[0], formula);
            applySetting(scenario, "game.where." + name, formula);
            fitDimensions(scenario);
            renameInGame(scenario, name, texts[0]);
        });
    };
    openForm(parent, "A named part", {{"Name", old.name, "u"}, {"Formula", old.text, "x - sin(t/5)"}}, apply,
             old.name.empty() ? nullptr : removalOf(document, old.name));
}

}  // namespace

void fillNamesMenu(QMenu& menu, Session& session) {
    Document& document = session.document;
    QWidget* parent = menu.parentWidget();
    std::vector<std::string> unused;
    const auto add = [&](const std::string& name, const std::function<void()>& edit) {
        if (!document.uses(name)) unused.push_back(name);
        menu.addAction(symbolText(symbolHtml(name)) + (document.uses(name) ? "…" : " (unused)…"), &session, edit);
    };
    for (const NamedPart& part : document.scenario().game.parts)
        add(part.name, [=, &document] { editPart(parent, document, part); });
    for (const Parameter& parameter : document.scenario().parameters)
        add(parameter.name, [=, &document] { editParameter(parent, document, parameter); });
    menu.addSeparator();
    menu.addAction("Add a parameter…", &session, [=, &document] { editParameter(parent, document, {"", 1, {}, {}}); });
    menu.addAction("Add a part…", &session, [=, &document] { editPart(parent, document, {}); });
    if (unused.empty()) return;
    menu.addAction("Remove all that f does not use", &session, [&session, unused] {
        session.attempt([&](Scenario& scenario) {
            std::erase_if(scenario.game.parts,
                          [&](const NamedPart& part) { return std::ranges::count(unused, part.name) > 0; });
            for (const std::string& name : unused) removeFromGame(scenario, name);
        });
    });
}

}  // namespace sodalab
