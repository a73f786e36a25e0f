#pragma once

#include "core/document/goal.h"
#include "ui/export/animation.h"
#include "ui/figures/game_text.h"
#include "ui/figures/scene.h"

namespace sodalab {

/// One step of a handout, with its run.
class HandoutStep {
public:
    /// What `earlier` has computed is reused.
    HandoutStep(const Scenario& lesson, std::size_t number, const HandoutStep* earlier, const Job& job);
    /// The same step with a slider moved. Throws InputError.
    HandoutStep(const HandoutStep& step, const std::string& key, double value);

    /// Its views at that moment, for a picture of this size.
    Page page(Moment shown, QSize size);
    /// In Markdown: the text with the goal, and what the step's side panel says.
    std::string words() const;
    std::string panelWords();
    /// How the run stands to the goal, in plain text; "" with no goal.
    std::string verdict() const;
    /// For a game with a formula.
    std::optional<GameText> game() const;
    /// What suits its views at this width, in pixels.
    PictureFormat format(int width) const;

    LessonStep spec;
    std::shared_ptr<const Run> run;
    Moment moment;  // where it waits, or else its end

private:
    void compute(const Scenario& scenario, const Run* earlier);

    Job job_;
    std::vector<Condition> conditions_;
    FigureCache cache_;
};

std::size_t stepsInHandout(const Scenario& lesson);

/// The file's bytes.
std::string handoutPdf(const Scenario& lesson, const OnGuiThread& onGuiThread, const Job& job);
std::string handoutHtml(const Scenario& lesson, const OnGuiThread& onGuiThread, const Job& job);

}  // namespace sodalab
