#include "core/data/data_file.h"
#include "core/scenario/setting_fields.h"
#include "core/scenario/training_source.h"
#include "core/support/error.h"
#include "core/support/text.h"

namespace sodalab::fields {
namespace {

Setting<Scenario> samples() {
    return {withType<std::string>({"training.data"}),
            [](Scenario& s, const Value& value) {
                std::string name;
                codec::read(value, {}, name);
                if (const std::string word = replaced(lowerCase(trimmed(name)), "_", "-"); isBuiltInData(word))
                    name = word;
                if (s.trains() && name != s.training.data) {
                    s.training.table.reset();
                    s.training.holdsTable = false;
                    s.data.credit.clear();  // it was the old samples'
                }
                s.training.data = name;
            },
            [](const Scenario& s) { return codec::write(s.training.data); }};
}

Setting<Scenario> heldTable() {
    return {
        withType<std::string>({"training.table"}),
        [](Scenario& s, const Value& value) {
            std::string text;
            codec::read(value, {}, text);
            s.training.holdsTable = !text.empty();
            s.training.table =
                text.empty() ? nullptr
                             : std::make_shared<const DataFile>(s.trains() ? s.training.data : "training.table", text);
        },
        [](const Scenario& s) {
            return s.training.holdsTable ? codec::write(s.training.table->textIn(s.data.options.encoding)) : Value();
        }};
}

Setting<Scenario> hiddenLayers() {
    return {withType<std::vector<double>>(
                {"training.hidden", {}, "hidden", "The widths of the dense network's hidden layers."}),
            [](Scenario& s, const Value& value) {
                if (value.items.size() > limits::hiddenLayers)
                    throw InputError("", "so many layers are past the limit of 16; remove some");
                if (codec::isUnset(value)) return s.training.hidden.reset();
                std::vector<int> widths;
                for (const Value& item : value.kind == Value::Kind::List ? value.items : std::vector{value})
                    codec::read(item, wholeIn(1, 4096), widths.emplace_back());
                s.training.hidden = widths;
            },
            [](const Scenario& s) {
                const auto& widths = s.training.hidden;
                return widths ? Value::ofNumbers({widths->begin(), widths->end()}) : Value();
            }};
}

Setting<Scenario> units() {
    return {
        {"training.units"},
        [](Scenario& s, const Value& value) {
            s.training.inOwnUnits = !codec::isUnset(value) && codec::placeAmong(value, {"deviations", "table"}) == 1;
        },
        [](const Scenario& s) {
            if (s.training.inOwnUnits) return Value::ofText("table");
            return s.training.holdsTable ? Value::ofText("deviations") : Value();
        }};
}

Setting<Scenario> penalty() {
    return {{"training.gamma", positive, "penalty <i>γ</i>",
             "What the adversary pays for moving a sample: γ times the squared distance. A smaller γ makes it "
             "stronger, and inf is plain training.",
             logSlider(0.3, 300)},
            [](Scenario& s, const Value& value) {
                if (codec::isUnset(value)) return s.training.gamma.reset();
                const std::string word = lowerCase(trimmed(value.text));
                const bool plain = value.number == infinity || word == "inf" || word == "infinity" || word == "∞";
                s.training.gamma = plain ? infinity : codec::number(value, positiveUpTo(1e30));
            },
            [](const Scenario& s) { return codec::write(s.training.gamma); }};
}

}  // namespace

SettingInfo minibatchInfo(const std::string& key, std::optional<Knob> knob) {
    return {key,
            roundCount,
            "minibatch",
            "How many of a round's samples each of SODA-SFO's gradients uses. Fewer make it noisier.",
            {1, 64},
            knob,
            &Traits::hasSamples};
}

std::vector<Setting<Scenario>> trainingSettings() {
    return {
        samples(),
        heldTable(),
        field({"training.label"}, &Scenario::training, &TrainingSpec::label),
        field({"training.features"}, &Scenario::training, &TrainingSpec::features),
        units(),
        field({"training.channels",
               wholeIn(1, 512),
               "channels <i>c</i>",
               "The first convolution has c channels, and the other two have 2c.",
               {1, 64}},
              &Scenario::training, &TrainingSpec::channels),
        hiddenLayers(),
        field({"training.batch", roundCount, "batch <i>N</i>", "How many new samples each round brings.",
               logSlider(1, 600)},
              &Scenario::training, &TrainingSpec::batch),
        penalty(),
        field({"training.attack_radius", positiveUpTo(1e30), "attack size",
               "How far the test's attack may move a held-out sample. It plays no part in the training.",
               logSlider(0.03, 3)},
              &Scenario::training, &TrainingSpec::attackRadius),
        field(minibatchInfo("training.minibatch", {}), &Scenario::training, &TrainingSpec::minibatch),
    };
}

}  // namespace sodalab::fields
