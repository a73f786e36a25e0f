#include "ui/figures/ghosts.h"

#include <fmt/core.h>
#include <set>
#include "core/document/lesson.h"
#include "core/scenario/codec.h"
#include "core/scenario/colours.h"
#include "core/scenario/difference.h"
#include "core/support/text.h"
#include "ui/figures/axes.h"
#include "ui/figures/markup.h"

namespace sodalab {
namespace {

std::string describe(const Value& setting) {
    const Key key = setting.key;
    const bool ofLearners = key.text == "learner";
    const Value* named = ofLearners && setting.items.size() == 1 ? setting.items[0].find("algorithm")
                                                                 : (key.is("algorithm") ? &setting : nullptr);
    if (const AlgorithmRef* algorithm = named != nullptr ? findAlgorithm(named->text) : nullptr)
        return std::string((*algorithm)->label);
    if (key.group == Group::Rule) return codec::isUnset(setting) ? "" : "another rule";
    if (key.is("gamma") && setting.number == infinity) return "plain";
    if (key.is("table") || key.is("classical") || key.is("ell") || key.is("mu") || key.is("bound")) return "";
    if (ofLearners || (key.group == Group::Learner && key.is("hidden"))) return "other learners";
    if (key.group >= Group::Data && key.group <= Group::Values) return codec::isUnset(setting) ? "" : "other data";
    if (key.is("f") || key.group == Group::Part) return "another f";
    if (key.group == Group::Game) return "other ranges";
    if (key.group == Group::Parameter &&
        (setting.find("value") != nullptr ? *setting.find("value") : setting).kind == Value::Kind::List)
        return "another " + symbolOf(key);
    if (codec::isUnset(setting) && key.is("rounds")) return "all rounds";
    if (codec::isUnset(setting)) return key.group == Group::Parameter ? "" : "default " + symbolOf(key);
    const Value& value = setting.find("value") != nullptr ? *setting.find("value") : setting;
    const std::string text = value.kind == Value::Kind::Number
                                 ? labelText(value.number, 4)
                                 : (value.kind == Value::Kind::Text ? value.text : tomlText(value));
    return symbolOf(key) + " = " + text;
}

/// A setting that is left to its default, with the number that this came to.
Value withDefault(const Value& setting, const Setup& setup) {
    const auto slider = codec::isUnset(setting) ? findStepSlider(setup.scenario, setting.key) : std::nullopt;
    const double number = slider ? valueInRun(*slider, setup) : undefined;
    return std::isfinite(number) ? Value::ofTable().with(setting.key, Value::ofNumber(number)).items.front() : setting;
}

/// "w = 8 (now 16)"
std::string withBothSides(const Value& pinned, const Value* present) {
    std::string then = abridged(describe(pinned), 24);
    std::string now = present != nullptr ? abridged(describe(*present), 24) : "";
    if (then.empty() || now.empty() || now == then) return then;
    if (const std::size_t equals = now.find(" = ");
        equals != std::string::npos && then.starts_with(now.substr(0, equals + 3)))
        now.erase(0, equals + 3);
    const bool namesMethods = pinned.key == "learner" || Key(pinned.key).is("algorithm");
    return then + (namesMethods ? " (in place of " : " (now ") + now + ")";
}

/// Each once.
std::string joinedParts(const std::vector<std::string>& parts, std::size_t mostNamed) {
    std::set<std::string> met = {""};
    std::string text;
    for (const std::string& part : parts) {
        if (!met.insert(part).second) continue;
        if (met.size() > mostNamed + 1) return text + ", …";
        text += (text.empty() ? "" : ", ") + part;
    }
    return text.empty() ? "pinned" : text;
}

void addCurvesOf(const Figure& pinned, Figure& figure, const Scene& scene, std::size_t ghost) {
    const auto isMeasured = [](const Curve& curve) {
        return curve.kind == Curve::Kind::Data && curve.style.ink != Ink::Muted && curve.hasGhost;
    };
    const auto differs = [&](const Curve& curve) {
        return std::ranges::count(figure.curves, curve.points, &Curve::points) == 0;
    };
    const bool anyDiffers =
        std::ranges::any_of(pinned.curves, [&](const Curve& curve) { return isMeasured(curve) && differs(curve); });
    std::vector<Curve> added;
    for (const Curve& curve : pinned.curves) {
        if (!isMeasured(curve) || !(anyDiffers ? differs(curve) : added.empty())) continue;
        added.push_back(asGhost(curve, scene, ghost, added.empty()));
        // A bound keeps its dashes, which tell it from the curve that it bounds.
        if (added.size() > 1 && curve.style.ink == Ink::Text) added.back().style.dash = curve.style.dash;
    }
    for (const Curve& curve : pinned.curves) {
        const auto sameLevel = [&](const Curve& other) {
            return other.kind == curve.kind && other.points[0][1] == curve.points[0][1];
        };
        if (curve.kind != Curve::Kind::Level || curve.legend.empty() || std::ranges::any_of(figure.curves, sameLevel))
            continue;
        added.push_back(asGhost(curve, scene, ghost, false));
        added.back().style = {added.back().style.ink, Dash::Long, Marker::None, 1};
    }
    figure.curves.insert(figure.curves.begin(), added.begin(), added.end());
    if (figure.clock != Figure::Clock::Iterations || !figure.x.limits || !pinned.x.limits) return;
    const double end = figure.x.limits->high = std::max(figure.x.limits->high, pinned.x.limits->high);
    for (Curve& curve : figure.curves) {
        if (curve.kind == Curve::Kind::Level) curve.points.back()[0] = end;
    }
}

}  // namespace

std::string pinLabel(const Value& pin) {
    std::vector<std::string> parts;
    parts.reserve(pin.items.size());
    for (const Value& setting : pin.items) parts.push_back(abridged(describe(setting), 24));
    return joinedParts(parts, 2);
}

std::string ghostLegend(const Scene& scene, std::size_t ghost) {
    const auto make = [&] {
        const Setup& pinned = *scene.run.ghosts[ghost]->setup;
        const Value there = runDifference(scene.setup.scenario, pinned.scenario);
        Value back = runDifference(pinned.scenario, scene.setup.scenario);
        for (Value& setting : back.items) setting = withDefault(setting, scene.setup);
        std::vector<std::string> parts;
        parts.reserve(there.items.size());
        for (const Value& setting : there.items)
            parts.push_back(withBothSides(withDefault(setting, pinned), back.find(setting.key)));
        return mathHtml(joinedParts(parts, 3));
    };
    return *scene.cache.get<std::string>(fmt::format("legend of ghost {}", ghost), scene.run.setup, {}, make);
}

Style ghostStyle(const Scene& scene, std::size_t ghost) {
    const Colour colour = ghostColours(scene.setup.scenario)[ghost];
    // The dash tells ghosts apart in grey print. With several learners it is needed to tell those apart.
    constexpr std::array dashes = {Dash::Long,  Dash::DashDot, Dash::Long,  Dash::Short,
                                   Dash::Solid, Dash::DashDot, Dash::Solid, Dash::Short};
    const Dash dash =
        scene.shown.size() > 1 ? scene.styles[scene.shown.front()].dash : dashes.at(static_cast<std::size_t>(colour));
    return {static_cast<Ink>(colour), dash, Marker::None, 1.6, 0.92};
}

Curve asGhost(Curve curve, const Scene& scene, std::size_t ghost, bool first) {
    curve.name += " (" + pinLabel(scene.setup.scenario.pins.items[ghost]) + ")";
    if (curve.foretells) curve.remark = ": " + curve.legend + curve.remark;
    curve.legend = first ? ghostLegend(scene, ghost) : "";
    const Dash ofLearner = curve.style.dash;
    curve.style = ghostStyle(scene, ghost);
    if (!first && scene.shown.size() > 1) curve.style.dash = ofLearner;
    return curve;
}

void addGhostCurves(std::vector<Figure>& figures, const Scene& scene,
                    const std::function<std::vector<Figure>(const Scene&)>& view) {
    for (std::size_t ghost = scene.run.ghosts.size(); ghost-- > 0;) {
        const std::vector<Figure> pinned = view(scene.ofGhost(ghost));
        for (std::size_t i = 0; i < std::min(figures.size(), pinned.size()); ++i) {
            if (pinned[i].x.name == figures[i].x.name && !pinned[i].field && !figures[i].field &&
                figures[i].takesGhosts && pinned[i].takesGhosts)
                addCurvesOf(pinned[i], figures[i], scene, ghost);
        }
    }
}

}  // namespace sodalab
