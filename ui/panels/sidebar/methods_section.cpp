#include "ui/panels/sidebar/methods_section.h"

#include <QFrame>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

#include "core/scenario/edit.h"
#include "ui/panels/sidebar/rule_field.h"
#include "ui/panels/widgets/look.h"
#include "ui/render/typeset.h"
#include "ui/session/method_edits.h"

namespace sodalab {

class MethodCard : public QFrame {
public:
    MethodCard(Session& session, std::string name) : session_(session), name_(std::move(name)), title_(new QLineEdit) {
        setObjectName("card");
        title_->setObjectName("methodTitle");
        title_->setToolTip(tipText("Its title, which legends show"));
        title_->setPlaceholderText(QString::fromStdString(name_));
        title_->setFont(textFont(13, QFont::DemiBold));
        shareUndo(title_);
        connect(title_, &QLineEdit::editingFinished, this, [this] {
            if (title_->isModified()) set("title", Value::ofText(title_->text().toStdString()));
        });
        QToolButton* more = makeIconButton("methodMenu", "more", "More settings", 15);
        QMenu* menu = addMenuTo(more);
        connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillMenu(*menu); });
        QToolButton* remove =
            makeIconButton("removeMethod", "close", "Remove this method, and the learners that follow it", 15);
        connect(remove, &QToolButton::clicked, this,
                [this] { session_.attempt([this](Scenario& scenario) { removeMethod(scenario, name_); }); });
        auto* column = makeColumn({makeRow({{title_, 1}, more, remove}, {.spacing = 0})},
                                  {.on = this, .margins = QMargins(6, 6, 6, 6), .spacing = 2});
        constexpr auto captions = std::to_array({"at the start", "when a round opens", "each iteration"});
        for (std::size_t i = 0; i < fields.size(); ++i) {
            column->addWidget(captions_[i] = makeLabel(captions[i], "muted"));
            column->addWidget(fields[i] = new RuleField(session.document, name_, ruleTexts[i].key));
        }
    }

    void display(const MethodSpec& spec, Change how) {
        if (spec == shown_ && how != Change::Opened) return;
        shown_ = spec;
        title_->setText(QString::fromStdString(spec.title));
        for (std::size_t i = 0; i < fields.size(); ++i) {
            fields[i]->display(spec.*ruleTexts[i].text, how);
            fields[i]->tryAgain();
        }
        showOpening(showsOpening_ || !spec.eachRound.empty());
    }

    std::array<RuleField*, 3> fields{};

private:
    void set(const std::string& key, const Value& value) {
        session_.attempt([&](Scenario& scenario) { applySetting(scenario, "method." + name_ + "." + key, value); });
    }

    void showOpening(bool shown) {
        showsOpening_ = shown;
        captions_[1]->setVisible(shown);
        fields[1]->setVisible(shown);
    }

    void fillMenu(QMenu& menu) {
        menu.clear();
        addSwitch(menu, "Repeat until the stop test passes", shown_.hasStopTest,
                  [this] { set("until", codec::write(shown_.hasStopTest ? Until::Steps : Until::StopTest)); });
        addSwitch(menu, "Lines for when a round opens", showsOpening_, [this] {
            showOpening(!showsOpening_);
        })->setEnabled(shown_.eachRound.empty());
        for (const MethodParameter& parameter : shown_.parameters)
            menu.addAction("Remove the parameter " + symbolText(symbolHtml(parameter.name)), this,
                           [this, key = "params." + parameter.name] { set(key, codec::unset()); });
    }

    Session& session_;
    std::string name_;
    MethodSpec shown_;
    QLineEdit* title_;
    std::array<QLabel*, 3> captions_{};
    bool showsOpening_ = false;
};

MethodsSection::MethodsSection(Session& session)
    : Section("Your methods"), session_(session), cardColumn_(addColumnTo(body_, 6)) {
    connect(&session.document, &Document::changed, this, &MethodsSection::showScenario);
    hide();
    later(this, [this] { showScenario(Change::Opened); });  // once it has a parent to be shown in
}

void MethodsSection::showScenario(Change how) {
    const std::vector<AlgorithmRef>& methods = session_.document.scenario().methods;
    std::erase_if(cards_, [&](const auto& card) {
        if (std::ranges::any_of(methods, [&](const AlgorithmRef& method) { return method->key == card.first; }))
            return false;
        cardColumn_->removeWidget(card.second);
        card.second->hide();
        card.second->deleteLater();  // it may be what asked for this
        return true;
    });
    setHidden(methods.empty());
    for (const AlgorithmRef& method : methods) {
        MethodCard*& card = cards_[method->spec.name];
        const bool isNew = card == nullptr;
        if (isNew) cardColumn_->addWidget(card = new MethodCard(session_, method->spec.name));
        card->display(method->spec, how);
        if (isNew && how == Change::Edited) emit added(card->fields[2]);
    }
}

}  // namespace sodalab
