#include "core/run/training_run.h"

#include <list>
#include <mutex>
#include "core/run/trainer.h"
#include "core/run/training_setup.h"
#include "core/run/training_trace.h"
#include "core/scenario/pins.h"
#include "core/support/limits.h"
#include "core/support/stopwatch.h"

namespace sodalab {

/// The latest trainings of a line of runs.
class TrainingMemory {
public:
    Trace recall(const LearnerPlan& plan) const {
        const std::scoped_lock lock(mutex_);
        const auto found =
            std::ranges::find_if(entries_, [&](const Entry& entry) { return trainAlike(entry.first, plan); });
        return found != entries_.end() ? found->second : Trace();
    }

    using Entry = std::pair<LearnerPlan, Trace>;

    void keep(std::list<Entry> latest) {
        constexpr std::size_t mostBytes = 200'000'000;
        constexpr std::size_t mostEntries = 64;
        const std::scoped_lock lock(mutex_);
        std::size_t bytes = 0;
        for (Entry& old : entries_) {
            if (std::ranges::any_of(latest, [&](const Entry& entry) { return trainAlike(entry.first, old.first); }))
                continue;
            bytes += old.second.training->bytes;
            if (bytes <= mostBytes && latest.size() < mostEntries) latest.push_back(std::move(old));
        }
        entries_ = std::move(latest);
    }

private:
    mutable std::mutex mutex_;
    std::list<Entry> entries_;
};

namespace {

class Training {
public:
    Training(const Scenario& scenario, const Job& job, const Run* earlier, Company company)
        : job_(job),
          memory_(earlier != nullptr && earlier->memory ? earlier->memory : std::make_shared<TrainingMemory>()) {
        const Setup& setup = enrol(scenario, earlier != nullptr ? earlier->setup.get() : nullptr);
        for (std::size_t pin = 0;
             pin < std::min(scenario.pins.items.size(), limits::pinsDrawn) && company == Company::ForPictures; ++pin)
            enrol(pinnedScenario(scenario, pin), &setup);
        withPlain_ =
            company == Company::ForPictures && setup.training->data.isPlanar() && setup.training->hasAdversary();
        if (withPlain_) {
            Scenario plain = scenario;
            plain.training.gamma = infinity;
            enrol(plain, &setup);
        }
        seconds_.solve = stopwatch_.seconds();
    }

    Run finish(const GrowthSink& grown) {
        // A small network is done before anyone would miss it, and is better shown whole.
        constexpr double firstShowing = 0.3;  // s
        constexpr double betweenShowings = 0.1;
        const auto isUnderWay = [](const Pupil& pupil) {
            return pupil.trainer.hasRoundsLeft() && pupil.trainer.rounds() > 0;
        };
        const bool slow = setups_.front()->training->data.imageWidth > 0 || std::ranges::any_of(pupils_, isUnderWay) ||
                          (job_.progress != nullptr && job_.progress->isPaused());
        double due = slow ? 0 : firstShowing;
        job_.begin("training", workLeft());
        try {
            for (auto next = unfinished(); next != pupils_.end(); next = unfinished()) {
                if (grown && stopwatch_.seconds() >= due) {
                    const double began = stopwatch_.seconds();
                    grown(assemble());
                    due = began + std::max(betweenShowings, 20 * (stopwatch_.seconds() - began));
                }
                advance(*next);
            }
        } catch (const Cancelled&) {
            assemble();  // for the memory
            throw;
        }
        return assemble();
    }

private:
    struct Pupil {
        Pupil(const LearnerPlan& given, const Trace& from, std::optional<double> attackRadius, const Job& job)
            : plan(given), radius(attackRadius), trainer(given, from, attackRadius, job) {}

        LearnerPlan plan;
        std::optional<double> radius;
        Trainer trainer;
    };

    std::list<Pupil>::iterator find(const Setup& setup, const LearnerPlan& plan) {
        return std::ranges::find_if(pupils_, [&](const Pupil& pupil) {
            return trainAlike(pupil.plan, plan) && pupil.radius == setup.scenario.training.attackRadius;
        });
    }

    const Setup& enrol(const Scenario& scenario, const Setup* like) {
        if (!scenario.trains())
            throw InputError(scenario.origins.of("pin"), "a game cannot be pinned beside a network; remove this pin");
        const Setup& setup = *setups_.emplace_back(prepare(scenario, job_, like));
        for (const LearnerPlan& plan : setup.plans) {
            if (find(setup, plan) == pupils_.end())
                pupils_.emplace_back(plan, memory_->recall(plan), scenario.training.attackRadius, job_);
        }
        return setup;
    }

    /// The one that is furthest behind.
    std::list<Pupil>::iterator unfinished() {
        const auto next = std::ranges::min_element(pupils_, {}, [](const Pupil& pupil) {
            return std::pair(pupil.trainer.isFinished(), pupil.trainer.rounds());
        });
        return next->trainer.isFinished() ? pupils_.end() : next;
    }

    static std::int64_t workOf(const LearnerPlan& plan, int t) { return std::llround(leastWorkOf(plan, t) / 1000) + 1; }

    std::int64_t workLeft() const {
        std::int64_t work = 0;
        for (const Pupil& pupil : pupils_) {
            for (int t = pupil.trainer.rounds() + 1;
                 t <= pupil.plan.training->task.rounds && pupil.trainer.hasRoundsLeft(); ++t)
                work += workOf(pupil.plan, t);
        }
        return work;
    }

    void advance(Pupil& pupil) {
        const Stopwatch stopwatch;
        if (!pupil.trainer.hasRoundsLeft()) {
            pupil.trainer.test();
            seconds_.metrics += stopwatch.seconds();
            return;
        }
        pupil.trainer.playRound();
        seconds_.solve += stopwatch.seconds();
        job_.advance(workOf(pupil.plan, pupil.trainer.rounds()));
    }

    Run assemble() {
        std::list<TrainingMemory::Entry> latest;
        for (const Pupil& pupil : pupils_) latest.emplace_back(pupil.plan, pupil.trainer.trace());
        memory_->keep(std::move(latest));
        Run run;
        for (const auto& setup : setups_) {
            Run part{setup, {}, seconds_, {}, nullptr, memory_};
            for (const LearnerPlan& plan : setup->plans) part.traces.push_back(find(*setup, plan)->trainer.trace());
            if (setup == setups_.front()) {
                run = std::move(part);
            } else {
                (withPlain_ && setup == setups_.back() ? run.plain : run.ghosts.emplace_back()) =
                    std::make_shared<const Run>(std::move(part));
            }
        }
        return run;
    }

    Stopwatch stopwatch_;
    const Job& job_;
    std::shared_ptr<TrainingMemory> memory_;
    std::vector<std::shared_ptr<const Setup>> setups_;  // the run's, its pins', and its plain twin's
    bool withPlain_ = false;
    std::list<Pupil> pupils_;
    Seconds seconds_;
};

}  // namespace

Run train(const Scenario& scenario, const Job& job, const Run* earlier, Company company, const GrowthSink& grown) {
    return Training(scenario, job, earlier, company).finish(grown);
}

int frontierOf(const Run& run) {
    int frontier = lastRoundPlayed(run);
    for (const Trace& trace : run.traces) {
        if (trace.isGrowing()) frontier = std::min(frontier, trace.path->rounds());
    }
    for (const auto& ghost : run.ghosts) {
        if (ghost->isGrowing()) frontier = std::min(frontier, frontierOf(*ghost));
    }
    return std::max(1, frontier);
}

}  // namespace sodalab
