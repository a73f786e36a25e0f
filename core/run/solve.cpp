#include <fmt/core.h>
#include <list>
#include "core/problem/kinds.h"
#include "core/run/run.h"
#include "core/run/suprema.h"
#include "core/scenario/pins.h"
#include "core/support/limits.h"
#include "core/support/stopwatch.h"

namespace sodalab {

using KeptTraces = std::vector<std::pair<LearnerPlan, Trace>>;

/// The latest traces of a line of slow runs, those that were cancelled included.
class TraceMemory {
public:
    KeptTraces traces() const {
        const std::scoped_lock lock(mutex_);
        return traces_;
    }

    void keep(KeptTraces latest) {
        constexpr std::size_t mostBytes = 200'000'000;
        constexpr std::size_t mostTraces = 64;
        const std::scoped_lock lock(mutex_);
        std::size_t bytes = 0;
        for (auto& old : traces_) {
            const auto replaces = [&](const auto& kept) {
                return kept.first.problem->likeness(kept.first, old.first) != Likeness::None;
            };
            if (std::ranges::any_of(latest, replaces)) continue;
            bytes += old.second.path->bytes;
            if (bytes <= mostBytes && latest.size() < mostTraces) latest.push_back(std::move(old));
        }
        traces_ = std::move(latest);
    }

private:
    mutable std::mutex mutex_;
    KeptTraces traces_;
};

namespace {

/// The courses of a run's learners, and of those in the runs beside it.
class Race {
public:
    /// `earlier` is read here alone: whoever is shown the growing run may let it go.
    Race(const Scenario& scenario, const Job& job, const Run* earlier, const RunOptions& options)
        : job_(job), options_(options), suprema_(earlier) {
        if (traitsOf(scenario).isSlow)
            memory_ = earlier != nullptr && earlier->memory ? earlier->memory : std::make_shared<TraceMemory>();
        if (memory_) kept_ = memory_->traces();
        if (earlier != nullptr) recall(*earlier);
        const Setup* before = earlier != nullptr ? earlier->setup.get() : nullptr;
        const Setup& setup = enrol(scenario, {before}, options.bound);
        ghosts_ = options.forPictures ? std::min(scenario.pins.items.size(), limits::pinsDrawn) : 0;
        for (std::size_t pin = 0; pin < ghosts_; ++pin) {
            const Scenario pinned = pinnedScenario(scenario, pin);
            if (&kindOf(pinned) != &kindOf(scenario))
                refuse(scenario, "pin",
                       fmt::format("{} cannot be pinned beside {}; remove this pin", traitsOf(pinned).phrase,
                                   setup.traits().phrase));
            const bool hadGhost = earlier != nullptr && pin < earlier->ghosts.size();
            enrol(pinned, {hadGhost ? earlier->ghosts[pin]->setup.get() : nullptr, before, &setup});
        }
        if (const auto companion = options.forPictures ? setup.problem->companionOf(scenario) : std::nullopt)
            enrol(*companion, {&setup});
        kept_.clear();
        seconds_ = {.solve = stopwatch_.seconds() - setup.problem->secondsForMeasures,
                    .metrics = setup.problem->secondsForMeasures};
    }

    Run finish() {
        memory_ ? takeTurns() : playAtOnce();
        Run run;
        timed(seconds_.metrics, [&] { run = suprema_.measured(assemble(), std::nullopt, job_); });
        run.seconds = seconds_;
        return run;
    }

private:
    struct Entry {
        std::shared_ptr<const Setup> setup;
        std::vector<Course*> courses{};
    };

    static void timed(double& seconds, const std::function<void()>& work) {
        const Stopwatch stopwatch;
        work();
        seconds += stopwatch.seconds();
    }

    void recall(const Run& run) {
        for (std::size_t i = 0; i < run.traces.size(); ++i) {
            if (!run.traces[i].path->givenUp) kept_.emplace_back(run.setup->plans[i], run.traces[i]);
        }
        for (const auto& ghost : run.ghosts) recall(*ghost);
    }

    const Setup& enrol(const Scenario& scenario, std::initializer_list<const Setup*> likes,
                       const BoundScenario* bound = nullptr) {
        const auto* like = std::ranges::find_if(
            likes, [&](const Setup* other) { return other != nullptr && other->servesToo(scenario); });
        Entry& entry =
            entries_.emplace_back(Entry{prepare(scenario, job_, like != likes.end() ? *like : nullptr, bound)});
        for (const LearnerPlan& plan : entry.setup->plans) entry.courses.push_back(&courseFor(plan));
        return *entry.setup;
    }

    Course& courseFor(const LearnerPlan& plan) {
        for (Course& course : courses_) {
            if (plan.problem->likeness(plan, course.plan) == Likeness::Whole) return course;
        }
        for (const auto& [other, kept] : kept_) {
            const Likeness likeness = plan.problem->likeness(plan, other);
            if (likeness != Likeness::None)
                return courses_.emplace_back(plan, likeness == Likeness::Whole ? kept : Trace{kept.path, kept.scores});
        }
        return courses_.emplace_back(plan);
    }

    std::vector<Course*> unfinished() {
        std::vector<Course*> left;
        for (Course& course : courses_) {
            if (!course.isFinished()) left.push_back(&course);
        }
        return left;
    }

    void playAtOnce() {
        const std::vector<Course*> fresh = unfinished();
        std::int64_t work = 0;
        for (const Course* course : fresh) work += course->plan.problem->rounds;
        job_.begin("running the learners", work);
        timed(seconds_.solve, [&] {
            parallelRanges(static_cast<int>(fresh.size()), 1, job_,
                           [&](int i, int /*last*/) { fresh[i]->play(limits::rounds, job_, options_.patience); });
        });
        job_.begin("measuring the regret", work);
        for (Course* course : fresh) timed(seconds_.metrics, [&] { course->finish(job_); });
    }

    /// Beyond the one unit that each round counts for.
    static std::int64_t extraWork(const Course& course, int t) {
        return std::llround(course.plan.problem->workOf(course.plan, t) / 1000);
    }

    void takeTurns() {
        constexpr double betweenShowings = 0.1;  // s
        const bool paused = job_.progress != nullptr && job_.progress->isPaused();
        double due = paused ? 0 : entries_.front().setup->problem->secondsUnseen;
        std::int64_t work = 0;
        for (const Course& course : courses_) {
            if (!course.hasRoundsLeft()) continue;
            if (course.path().rounds() > 0) due = 0;
            for (int t = course.path().rounds() + 1; t <= course.plan.problem->rounds; ++t)
                work += 1 + extraWork(course, t);
        }
        job_.begin("training", work);
        try {
            for (std::vector<Course*> left = unfinished(); !left.empty(); left = unfinished()) {
                if (const double now = stopwatch_.seconds(); options_.grown && now >= due) {
                    options_.grown(assemble());
                    due = now + std::max(betweenShowings, 20 * (stopwatch_.seconds() - now));
                }
                Course& last =
                    **std::ranges::min_element(left, {}, [](const Course* course) { return course->path().rounds(); });
                const bool plays = last.hasRoundsLeft();
                timed(plays ? seconds_.solve : seconds_.metrics,
                      [&] { plays ? last.play(1, job_) : last.finish(job_); });
                if (plays) job_.advance(extraWork(last, last.path().rounds()));
            }
        } catch (const Cancelled&) {
            assemble();  // for the memory
            throw;
        }
    }

    Run assemble() {
        KeptTraces latest;
        for (Course& course : courses_) latest.emplace_back(course.plan, course.trace());
        if (memory_) memory_->keep(std::move(latest));
        const auto runOf = [&](const Entry& entry) {
            Run run{.setup = entry.setup, .seconds = seconds_, .memory = memory_};
            for (Course* course : entry.courses) run.traces.push_back(course->trace());
            return run;
        };
        Run run = runOf(entries_.front());
        for (std::size_t i = 1; i < entries_.size(); ++i)
            (i <= ghosts_ ? run.ghosts.emplace_back() : run.companion) =
                std::make_shared<const Run>(runOf(entries_[i]));
        return run;
    }

    Stopwatch stopwatch_;
    const Job& job_;
    const RunOptions& options_;
    Suprema suprema_;
    std::shared_ptr<TraceMemory> memory_;  // null unless the problem is slow
    KeptTraces kept_;
    std::vector<Entry> entries_;  // the run's, its ghosts', and its companion's
    std::size_t ghosts_ = 0;
    std::list<Course> courses_;
    Seconds seconds_;
};

}  // namespace

Run solve(const Scenario& scenario, const Job& job, const Run* earlier, const RunOptions& options) {
    return Race(scenario, job, earlier, options).finish();
}

}  // namespace sodalab
