#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/run/run.h"
#include "core/run/theorems.h"
#include "core/training/training_game.h"
#include "ui/figures/arena.h"
#include "ui/figures/figure.h"
#include "ui/figures/long_curve.h"

namespace sodalab {

/// Remembers the dear parts of figures from one call to the next. One thread at a time.
class FigureCache {
public:
    /// The value kept under `key`, if it was made from the same `source` and `details`; else make()'s.
    template <class T>
    std::shared_ptr<const T> get(const std::string& key, const std::shared_ptr<const void>& source,
                                 const std::vector<double>& details, const std::function<T()>& make) {
        Entry& entry = entries_[key];
        if (!entry.value || entry.source.lock() != source || entry.details != details) {
            entry = {source, details, std::make_shared<const T>(make())};
        }
        return std::static_pointer_cast<const T>(entry.value);
    }

    FigureCache& ofGhost(std::size_t ghost) {
        if (!ghosts_[ghost]) ghosts_[ghost] = std::make_unique<FigureCache>();
        return *ghosts_[ghost];
    }

private:
    struct Entry {
        std::weak_ptr<const void> source;
        std::vector<double> details;
        std::shared_ptr<const void> value;
    };

    std::map<std::string, Entry> entries_;
    std::map<std::size_t, std::unique_ptr<FigureCache>> ghosts_;
};

/// Whose F, Φ and V are drawn unless a view names another: the dashboard's learner, or else the first that is shown
/// and did not diverge.
std::size_t leadLearner(const Run& run);

/// What a view is drawn from, with the helpers that all views need.
class Scene {
public:
    Scene(const Run& shownRun, std::string shownView, int shownRound, FigureCache& figureCache, Job figureJob);

    /// For a view that has said that it needs a landscape, or samples.
    const Formula& formula() const { return *setup.problem->formula(); }
    const Landscape& landscape() const { return *setup.plans[focus].landscape(); }
    int window() const { return setup.plans[focus].options.window; }
    /// How x or y lies on this view's plots. It lasts as long as the scene.
    const Arena& arena(Points Path::*player) const;
    /// Through the point that the focused learner played in round t, or its last.
    Slice slice(Points Path::*player, int t) const;
    std::vector<double> anchor(Points Path::*player, int t) const;
    const TrainingGame& training() const { return *setup.problem->samples(); }

    const Path& path(std::size_t learner) const { return *run.traces[learner].path; }
    std::string legend(std::size_t learner) const;
    /// For curves that are no run's: these inks, with a free one in place of each that a run on the page has.
    std::vector<Ink> spareInks(std::vector<Ink> wanted) const;
    /// "F<sub>12,8</sub>". Where the game stands still and the window is full, F is f, and Φ needs no round.
    std::string subscripted(const std::string& symbol) const;

    /// The present round's iterations; evenly thinned if there are very many, and none after a divergence.
    std::shared_ptr<const std::vector<Iterate>> iterates(std::size_t learner) const;
    /// ∥∇Φ∥² at each of the focused learner's iterates.
    std::shared_ptr<const std::vector<double>> envelopeSlopes() const;

    /// The same view and round of a pinned run.
    Scene ofGhost(std::size_t ghost) const;

    /// A learner's curve over its rounds. A round in which it diverged counts only `withDiverged`. The curve may keep
    /// `value`, which must therefore own what it reads.
    Curve overRounds(std::size_t learner, std::function<double(int t)> value, bool withDiverged = false) const;
    /// One coordinate of the points that the learner played.
    Curve played(std::size_t learner, Points Path::*player, int coordinate) const;
    Figure againstRounds(std::string title, Axis y) const;
    /// Adds the focused learner's bound, marked as not guaranteed unless every hypothesis holds (ruling 16).
    void addBound(Figure& figure, Bounded subject) const;

    const Run& run;
    const Setup& setup;
    FigureCache& cache;
    Job job;
    std::string view;
    ViewSpec spec;  // `show` holds the default when the scenario names none
    int round;
    std::size_t focus = 0;  // whose F, Φ and V are drawn
    std::vector<std::size_t> shown;
    std::vector<Style> styles;

private:
    mutable std::array<std::shared_ptr<const Arena>, 2> arenas_;
};

}  // namespace sodalab
