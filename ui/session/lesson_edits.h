#pragma once

#include "ui/session/document.h"

namespace sodalab {

/// Where a step puts the playhead.
Moment momentOf(const LessonStep& step);

/// What a step records besides the scenario on screen.
struct Staging {
    std::optional<Moment> pausedAt;  // its half-step is infinite at the round's end
    std::string panel;
};

/// Each throws InputError and changes nothing if the lesson would not be valid.

/// Adds what is on screen as a step, after the present one.
void addStep(Document& document, const Staging& stage);
/// Makes the present step what is on screen. Its words stay.
void updateStep(Document& document, const Staging& stage);
void removeStep(Document& document);
/// Swaps it with the next step, or with the one before.
void moveStep(Document& document, bool later);
/// For its words and sliders. Edits of the same `control` are one step of undo.
void rewordStep(Document& document, const std::function<void(LessonStep&)>& change, const QString& control = {});

/// The keys that could be among this scenario's sliders, the likeliest first.
std::vector<std::string> sliderKeys(const Document& document);

/// For the title and the notes, which belong to the whole lesson.
void rewordLesson(Document& document, const std::function<void(Scenario&)>& change, const QString& control);

/// Shows the present step with the answer to its goal.
void takeAnswer(Document& document);

}  // namespace sodalab
