#include <fmt/core.h>
#include <QBuffer>
#include <QFile>
#include <QPainter>
#include <set>

#include "core/document/lesson.h"
#include "core/support/text.h"
#include "ui/export/handout_step.h"
#include "ui/export/palette.h"
#include "ui/figures/axes.h"
#include "ui/figures/goal_text.h"
#include "ui/figures/markup.h"
#include "ui/figures/pace.h"
#include "ui/figures/passages.h"
#include "ui/render/prose.h"
#include "ui/render/typeset.h"
#include "ui/session/slider_stops.h"

namespace sodalab {
namespace {

constexpr int frameWidth = 1100;
constexpr std::size_t mostBytes = 16'000'000;  // of frames, shared among the steps
constexpr int mostInTime = 25;
constexpr int mostForSlider = 13;

std::string attribute(const std::string& text) {
    return replaced(escapedHtml(text), "\"", "&quot;");
}

std::string dataUrl(const QImage& image) {
    QBuffer buffer;
    withPalette(image, 200).save(&buffer, "PNG");
    return "data:image/png;base64," + buffer.data().toBase64().toStdString();
}

/// At twice its size, for fine screens.
QImage imageOf(const GameText& game) {
    const MathBox box = typesetWithParts(game, 700);
    QImage image((QSizeF(box.width + 4, box.ascent + box.descent + 4) * 2.4).toSize(), QImage::Format_RGB32);
    image.fill(lightTheme().paper);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(2.4, 2.4);
    box.draw(painter, {2, 2 + box.ascent}, lightTheme().text);
    return image;
}

/// Round values over the slider's range, or around the present one where that spans powers of ten. The answer's is
/// among them.
std::vector<double> valuesFor(const StepSlider& slider, double present, const Value* answer, int count) {
    constexpr double reach = 5;
    SliderRange range = slider.parameter != nullptr ? sliderRangeOf(*slider.parameter) : slider.info.slider;
    std::vector<double> values = {present};
    if (answer != nullptr && answer->kind == Value::Kind::Number) values.push_back(answer->number);
    if (const auto [low, high] = std::ranges::minmax(values); range.logarithmic && low > 0)
        range = {std::min(low, std::max(range.low, low / reach)),
                 std::max(high, std::min(range.high, high * reach / 2)), true};
    const std::vector<double> stops = sliderStops(range, slider.info.allowed);
    for (int i = 0; i < count; ++i) values.push_back(stops[i * (stops.size() - 1) / (count - 1)]);
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
}

class StepWriter {
public:
    StepWriter(HandoutStep& step, const OnGuiThread& onGuiThread, const Job& job)
        : step_(step),
          onGuiThread_(onGuiThread),
          job_(job),
          format_(step.format(frameWidth)),
          own_(step.page(step.moment, format_.pixels)) {}

    /// Its picture, and as many frames for its sliders as these bytes allow.
    std::string figure(std::size_t bytes) {
        const Setup& setup = *step_.run->setup;
        const std::string picture = drawn(own_);
        // A network's sliders would each take many trainings.
        const std::vector<std::string> keys = setup.traits().isSlow ? std::vector<std::string>() : step_.spec.sliders;
        const int each =
            static_cast<int>(std::min<std::size_t>(bytes / picture.size() / (keys.size() + 1), mostInTime));
        verdict_ = step_.verdict();
        std::string sliders;
        if (!setup.scenario.layout.explores && each >= 3) {
            sliders = timeSlider(each);
            for (const std::string& key : keys) sliders += settingSlider(key, std::min(each, mostForSlider));
        }
        std::vector<std::string> titles;
        titles.reserve(own_.views.size());
        for (const ViewFigures& view : own_.views) titles.push_back(plainOf(view.figures.front().title));
        return fmt::format(
            "<figure>\n<img class=\"shown\" width=\"{}\" height=\"{}\" alt=\"{}\" src=\"{}\">\n{}<p class=\"verdict\" "
            "aria-live=\"polite\">{}</p>\n</figure>\n",
            format_.pixels.width(), format_.pixels.height(), attribute(listOf(titles, "and")), picture, sliders,
            escapedHtml(verdict_));
    }

private:
    std::string drawn(Page page) {
        job_.advance(0);
        for (std::size_t i = 0; i < std::min(page.views.size(), own_.views.size()); ++i) {
            for (std::size_t k = 0; k < std::min(page.views[i].figures.size(), own_.views[i].figures.size()); ++k)
                holdAxis(page.views[i].figures[k], own_.views[i].figures[k]);
        }
        QImage image;
        onGuiThread_([&] { image = drawPage(page, format_); });
        return dataUrl(image);
    }

    /// With no picture, it is the step's own.
    static std::string frame(const std::string& label, const std::string& verdict, const std::string& picture) {
        return fmt::format("<data value=\"{}\" data-verdict=\"{}\">{}</data>\n", picture, attribute(verdict),
                           escapedHtml(label));
    }

    static std::string slider(const std::string& nameHtml, const std::vector<std::string>& frames, std::size_t own) {
        if (frames.size() < 2) return "";
        std::string html = fmt::format(
            R"(<label><span>{}</span><input type="range" min="0" max="{}" value="{}" autocomplete="off"><output></output><template>)",
            nameHtml, frames.size() - 1, own);
        for (const std::string& each : frames) html += each;
        return html + "</template></label>\n";
    }

    /// By whole iterations where there are few rounds, and else by rounds.
    std::string timeSlider(int count) {
        const Pace pace(*step_.run);
        const int rounds = lastRoundPlayed(*step_.run);
        const auto settled = [&](Moment moment) {
            return std::pair(moment.round, std::min(moment.halfStep, 2.0 * pace.iterationsIn(moment.round)));
        };
        std::set<std::pair<int, double>> moments = {settled(step_.moment), {1, 0}, settled({rounds, infinity})};
        for (int i = 1; i + 1 < count; ++i) {
            const double position = 1.0 * rounds * i / (count - 1);
            const Moment exact = pace.momentAt(1 + static_cast<int>(position), position - std::floor(position));
            moments.insert(settled({exact.round, 2 * rounds > count ? infinity : 2 * std::ceil(exact.halfStep / 2)}));
        }
        std::vector<std::string> frames;
        for (const auto& [round, halfStep] : moments) {
            const bool isOwn = std::pair(round, halfStep) == settled(step_.moment);
            const std::string iteration = fmt::format("iteration {}", halfStep / 2);
            frames.push_back(frame(rounds == 1
                                       ? iteration
                                       : fmt::format("round {}{}", round,
                                                     halfStep < 2.0 * pace.iterationsIn(round) ? ", " + iteration : ""),
                                   verdict_, isOwn ? "" : drawn(step_.page({round, halfStep}, format_.pixels))));
        }
        return slider("time", frames, std::distance(moments.begin(), moments.find(settled(step_.moment))));
    }

    std::string settingSlider(const std::string& key, int count) {
        const Setup& setup = *step_.run->setup;
        const std::optional<StepSlider> setting = findStepSlider(setup.scenario, key);
        const double present = setting ? valueInRun(*setting, setup) : undefined;
        if (!setting || !std::isfinite(present)) return "";
        std::vector<std::string> frames;
        std::size_t own = 0;
        for (const double value : valuesFor(*setting, present, step_.spec.answer.find(key), count)) {
            if (value == present) {
                own = frames.size();
                frames.push_back(frame(labelText(value, 6), verdict_, ""));
                continue;
            }
            try {
                HandoutStep moved(step_, key, value);
                frames.push_back(
                    frame(labelText(value, 6), moved.verdict(), drawn(moved.page(moved.moment, format_.pixels))));
            } catch (const InputError&) {
                continue;  // the game does not take this value
            }
        }
        return slider(settingHtml(key, &setup.scenario), frames, own);
    }

    HandoutStep& step_;
    const OnGuiThread& onGuiThread_;
    const Job& job_;
    PictureFormat format_;
    Page own_;
    std::string verdict_;
};

}  // namespace

std::string handoutHtml(const Scenario& lesson, const OnGuiThread& onGuiThread, const Job& job) {
    std::string body;
    onGuiThread(
        [&] { body = fmt::format("<h1>{}</h1>\n{}\n", titleWithMathMl(lesson.title), proseHtml(lesson.notes)); });
    const std::size_t steps = stepsInHandout(lesson);
    std::unique_ptr<HandoutStep> step;
    job.begin("drawing the steps", static_cast<std::int64_t>(steps));
    for (std::size_t number = 0; number < steps; ++number, job.advance()) {
        step = std::make_unique<HandoutStep>(lesson, number, step.get(), job);
        const std::size_t left = mostBytes - std::min(mostBytes, body.size());
        const std::string figure = StepWriter(*step, onGuiThread, job).figure(left / (steps - number));
        const std::string panel = step->panelWords();
        onGuiThread([&] {
            body += "<section>\n";
            if (!lesson.steps.empty())
                body += fmt::format("<h2>{}. {}</h2>\n{}\n", number + 1, titleWithMathMl(step->spec.title),
                                    proseHtml(step->words()));
            if (const std::optional<GameText> game = step->game()) {
                const QImage image = imageOf(*game);
                body += fmt::format("<img class=\"game\" width=\"{}\" alt=\"f = {}\" src=\"{}\">\n", image.width() / 2,
                                    attribute(abridged(plainText(game->f), 600)), dataUrl(image));
            }
            body += figure + (panel.empty() ? "" : "<aside>" + proseHtml(panel) + "</aside>\n") + "</section>\n";
        });
    }
    QFile file(":/handout.html");
    if (!file.open(QIODevice::ReadOnly)) throw std::runtime_error("handout.html is not built into the program");
    const std::string titled =
        replaced(file.readAll().toStdString(), "<!-- title -->", escapedHtml(plainTitle(lesson.title)));
    return replaced(titled, "<!-- steps -->", body);
}

}  // namespace sodalab
