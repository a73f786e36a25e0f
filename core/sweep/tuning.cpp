#include "core/sweep/tuning.h"

#include <tuple>
#include "core/run/classical_run.h"
#include "core/scenario/method_settings.h"
#include "core/support/limits.h"
#include "core/support/numbers.h"

namespace sodalab {
namespace {

/// Lemma 8's limit, to three digits.
double largestEtaY(const Constants& constants) {
    const double exact = largestAscentStep(constants);
    if (!constants.hasAdversary || !std::isfinite(exact)) return infinity;
    return roundedTo(exact, 3) <= exact * (1 + 1e-12) ? roundedTo(exact, 3) : roundedTo(0.994 * exact, 3);
}

/// η_x, η_y, and then the rule's parameters.
using Trial = std::vector<double>;

class TuningSearch {
public:
    TuningSearch(const Setup& setup, std::size_t learner, Job job)
        : setup_(setup),
          index_(learner),
          spec_(setup.scenario.learners[learner]),
          measure_(tuningMeasure(setup, learner)),
          job_(std::move(job)) {
        if (spec_.hasStopTest() && setup.traits().hasConstants) largestEtaY_ = largestEtaY(setup.constants());
    }

    std::optional<Tuned> run() {
        const LearnerPlan& plan = setup_.plans[index_];
        Trial present = {plan.options.etaX, plan.options.etaY};
        for (const MethodParameter& parameter : spec_.algorithm->parameters())
            present.push_back(spec_.allParameters().at(parameter.name));
        const std::optional<double> before = scoreOf(present);
        if (before && (present[1] <= largestEtaY_ || !isFree(1))) keep(present, *before);
        tried_.insert(present);
        setup_.traits().isSlow ? climb(present) : comb(present);
        if (!best_) return std::nullopt;
        return Tuned{specOf(*best_),
                     {(*best_)[0], (*best_)[1]},
                     measure_.sign() * least_,
                     before ? std::optional(measure_.sign() * *before) : std::nullopt};
    }

private:
    const MethodParameter& parameterAt(std::size_t k) const { return spec_.algorithm->parameters()[k - 2]; }

    bool isFree(std::size_t k) const {
        if (k > 1) return spec_.hasStopTest() || !spec_.algorithm->counters.contains(parameterAt(k).name);
        // A network's stop test does not see y, so the cheapest η_y would be the one that switches the adversary off.
        const bool seesY = setup_.traits().hasAdversary && (setup_.traits().hasConstants || !spec_.hasStopTest());
        return (k == 0 ? spec_.etaX : spec_.etaY).rule != StepSize::Rule::Schedule && (k == 0 || seesY);
    }

    LearnerSpec specOf(const Trial& trial) const {
        LearnerSpec spec = spec_;
        if (isFree(0)) spec.etaX = {StepSize::Rule::Fixed, trial[0]};
        if (isFree(1)) spec.etaY = {StepSize::Rule::Fixed, trial[1]};
        for (std::size_t k = 2; k < trial.size(); ++k) {
            if (trial[k] != spec_.allParameters().at(parameterAt(k).name))
                spec.parameters[parameterAt(k).name] = trial[k];
        }
        return spec;
    }

    /// The less the better. Empty if a round is capped or diverges. A run is given up only when it is strictly dearer
    /// than one that has finished, so the winner does not depend on which finishes first.
    std::optional<double> scoreOf(const Trial& trial) const {
        const bool forCalls = measure_.key == gradientCallsKey;
        const bool mayBeCapped = setup_.problem->budget && !setup_.scenario.run.maxInner && !spec_.maxInner;
        const Job job{job_.stop, setup_.traits().isSlow ? job_.threads : 1};
        std::vector<Warning> unused;
        Course course(planOf(setup_, index_, specOf(trial), unused));
        Patience patience{.endsAtCap = !mayBeCapped};
        if (forCalls && least_ < infinity) patience.mostGradientCalls = std::llround(least_.load());
        course.play(limits::rounds, job, patience);
        if (course.path().givenUp || course.path().worst() < (mayBeCapped ? Status::Capped : Status::Stepped))
            return std::nullopt;
        if (forCalls) return static_cast<double>(course.path().gradientCalls);

        course.finish(job);
        auto alone = std::make_shared<Setup>(setup_);
        alone->plans = {course.plan};
        alone->scenario.learners = {spec_};
        alone->names = {setup_.names[index_]};
        alone->scenario.run.variation = measure_.needsVariation;
        Run run = withVariation({alone, {course.trace()}}, Effort::Refined, job);
        if (measure_.isClassical) run = withClassical(run, Depth::Totals, job);
        const double score = measure_.sign() * measure_.total({run, 0, job});
        return std::isfinite(score) ? std::optional(score) : std::nullopt;
    }

    void keep(const Trial& trial, double score) {
        const std::lock_guard lock(mutex_);
        if (best_ && std::pair(least_.load(), *best_) <= std::pair(score, trial)) return;
        best_ = trial;
        least_ = score;
    }

    void tryAll(std::vector<Trial> trials) {
        std::erase_if(trials, [&](const Trial& trial) { return !tried_.insert(trial).second; });
        parallelRanges(static_cast<int>(trials.size()), 1, {job_.stop, setup_.traits().isSlow ? 1 : job_.threads},
                       [&](int i, int /*last*/) {
                           try {
                               if (const std::optional<double> score = scoreOf(trials[i])) keep(trials[i], *score);
                           } catch (const InputError&) {
                               return;  // the rule does not take these parameters
                           }
                       });
    }

    Trial scaled(Trial trial, double ofX, double ofY) const {
        if (isFree(0)) trial[0] = roundedTo(trial[0] * ofX, 3);
        if (isFree(1)) trial[1] = std::min(roundedTo(trial[1] * ofY, 3), largestEtaY_);
        return trial;
    }

    /// The steps times factor^(i, j) for i and j from −below to above, the nearest first.
    std::vector<Trial> around(const Trial& centre, double factor, int below, int above) const {
        std::vector<Trial> trials;
        for (int ring = 0; ring <= std::max(below, above); ++ring) {
            for (int i = -below; i <= above; ++i) {
                for (int j = -below; j <= above; ++j) {
                    if (std::max(std::abs(i), std::abs(j)) == ring)
                        trials.push_back(scaled(centre, std::pow(factor, i), std::pow(factor, j)));
                }
            }
        }
        return trials;
    }

    /// Parameter k moved by a share of its slider, and kept on it.
    Trial moved(Trial trial, std::size_t k, double share) const {
        const SettingInfo setting = parameterSetting(*spec_.algorithm, parameterAt(k));
        const auto [low, high, logarithmic] = setting.slider;
        const double value = logarithmic ? trial[k] * std::pow(high / low, share) : trial[k] + share * (high - low);
        const double rounded =
            std::abs(value) < 1e-9 * (high - low) && !logarithmic ? 0 : roundedTo(value, logarithmic ? 2 : 4);
        trial[k] = std::clamp(setting.allowed.whole ? std::round(value) : rounded, low, high);
        return trial;
    }

    /// A parameter such as momentum changes which steps are best, and both of them alike.
    void tryParameter(const Trial& centre, std::size_t k, double share, int reach, double factor) {
        std::vector<Trial> trials;
        for (int i = -reach; i <= reach; ++i) {
            const Trial trial = moved(centre, k, i * share);
            std::ranges::move(around(trial, factor, 1, 1), std::back_inserter(trials));
            for (const int power : {-3, -2, 2, 3, 4})
                trials.push_back(scaled(trial, std::pow(factor, power), std::pow(factor, power)));
        }
        tryAll(std::move(trials));
    }

    /// A wide grid of steps, then each parameter in turn with the steps near it, ever more finely.
    void comb(Trial centre) {
        const StepSizes usual = setup_.problem->autoSteps(*spec_.algorithm);
        if (isFree(0)) centre[0] = usual.x;
        if (isFree(1)) centre[1] = usual.y;
        tryAll(measure_.key == gradientCallsKey ? around(centre, std::sqrt(2.0), 16, 12) : around(centre, 2, 7, 6));
        for (const auto& [share, reach, factor] :
             {std::tuple(0.1, 10, 2.0), {0.05, 2, 1.4}, {0.02, 2, 1.15}, {0.01, 1, 1.05}}) {
            constexpr int mostPasses = 4;
            for (int pass = 0; pass < mostPasses && (pass == 0 || best_.value_or(centre) != centre); ++pass) {
                centre = best_.value_or(centre);
                for (std::size_t k = 2; k < centre.size(); ++k) {
                    if (isFree(k)) tryParameter(best_.value_or(centre), k, share, reach, factor);
                }
            }
        }
        for (const double factor : {1.15, 1.05, 1.02}) {
            if (best_) tryAll(around(*best_, factor, 3, 3));
        }
    }

    /// Where a run is dear: one setting at a time, for as long as a neighbour is better.
    void climb(Trial centre) {
        constexpr int mostMoves = 12;
        for (int i = 1; i <= mostMoves / 2 && !best_; ++i)
            tryAll({scaled(centre, std::exp2(i), 1), scaled(centre, std::exp2(-i), 1)});
        for (const double factor : {2.0, std::sqrt(2.0)}) {
            for (int move = 0; move < mostMoves && best_; ++move) {
                centre = *best_;
                std::vector<Trial> trials;
                for (const double way : {1.0, -1.0}) {
                    trials.insert(trials.end(),
                                  {scaled(centre, std::pow(factor, way), 1), scaled(centre, 1, std::pow(factor, way))});
                    for (std::size_t k = 2; k < centre.size(); ++k) {
                        if (isFree(k)) trials.push_back(moved(centre, k, 0.2 * way * std::log2(factor)));
                    }
                }
                tryAll(std::move(trials));
                if (best_ == centre) break;
            }
        }
    }

    const Setup& setup_;
    std::size_t index_;
    const LearnerSpec& spec_;
    Measure measure_;
    Job job_;
    double largestEtaY_ = infinity;
    std::set<Trial> tried_;
    std::mutex mutex_;
    std::optional<Trial> best_;
    std::atomic<double> least_ = infinity;
};

}  // namespace

Measure tuningMeasure(const Setup& setup, std::size_t learner) {
    const Traits& traits = setup.traits();
    std::string key = gradientCallsKey;
    if (setup.plans[learner].options.steps > 0) {
        Measure chosen = measureOf(setup.scenario);
        const bool isMerit = chosen.form == Measure::Form::Amount || chosen.form == Measure::Form::Balance ||
                             chosen.form == Measure::Form::Accuracy;
        if (!setup.scenario.sweep.measure.empty() && chosen.isFilled && isMerit) return chosen;
        key = traits.hasSamples ? "accuracy" : (setup.constants().stronglyConcave ? "regret" : "gradient_norm");
    }
    const Measures all = sweepMeasuresFor(traits);
    return *std::ranges::find(all, key, &Measure::key);
}

std::optional<Tuned> tuneLearner(const Setup& setup, std::size_t learner, const Job& job) {
    return TuningSearch(setup, learner, job).run();
}

std::vector<std::pair<std::string, double>> tunedSettings(const Tuned& tuned, const Traits& traits) {
    const LearnerSpec& learner = tuned.learner;
    std::vector<std::pair<std::string, double>> settings;
    if (learner.etaX.rule == StepSize::Rule::Fixed) settings.emplace_back("eta_x", tuned.steps.x);
    if (learner.etaY.rule == StepSize::Rule::Fixed && traits.hasAdversary)
        settings.emplace_back("eta_y", tuned.steps.y);
    for (const MethodParameter& parameter : learner.algorithm->parameters())
        settings.emplace_back(parameter.name, learner.allParameters().at(parameter.name));
    return settings;
}

}  // namespace sodalab
