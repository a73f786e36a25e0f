#include "core/metrics/constants.h"

#include <fmt/core.h>

#include "core/rule/step_schedule.h"
#include "core/support/numbers.h"

namespace sodalab {
namespace {

/// ℓ as a divisor: a linear f has no curvature to set a step's scale.
double scaleOf(const Constants& constants) {
    return constants.ell > 0 ? constants.ell : 1;
}

void warnOfContradictions(Constants& constants, const StatedConstants& stated) {
    const Survey& survey = constants.survey;
    // The survey's extremes are values that f really takes, so only rounding needs slack.
    const auto check = [&](const char* key, std::optional<double> given, double found, double sign) {
        if (!given || sign * (found - *given) <= 1e-6 * std::abs(found)) return;
        constants.contradiction =
            fmt::format("game.{} = {} is too {}: the estimate over x_range × Y is {}", key, roundedText(*given, 7),
                        sign > 0 ? "small" : "large", roundedText(found, 7));
        constants.warnings.push_back(
            {key, constants.contradiction + ". No bound applies until it is corrected or removed"});
    };
    check("ell", stated.ell, survey.ell, 1);
    if (constants.hasAdversary) check("mu", stated.mu, survey.mu, -1);
    check("bound", stated.bound, survey.bound, 1);
}

}  // namespace

void Constants::use(double newEll, double newMu) {
    ell = newEll;
    mu = hasAdversary ? newMu : undefined;
    kappa = mu > 0 ? ell / mu : 1;
}

Constants settleConstants(const Set& ySet, const Survey& survey, const StatedConstants& stated) {
    Constants c;
    c.survey = survey;
    c.hasAdversary = ySet.dimensions() > 0;
    c.diameter = ySet.shape() == Set::Shape::Free ? infinity : ySet.diameter();
    c.ellEstimated = !stated.ell;
    c.muEstimated = !stated.mu || (survey.mu <= 0 && !stated.ell);
    c.boundEstimated = !stated.bound;
    c.use(stated.ell.value_or(survey.ell), c.muEstimated ? survey.mu : stated.mu.value_or(0));
    c.bound = stated.bound.value_or(survey.bound);
    c.stronglyConcave = !c.hasAdversary || (c.mu > 0 && survey.mu > 0);

    warnOfContradictions(c, stated);
    if (!c.stronglyConcave) {
        const std::string sign =
            survey.roughnessBreaksConcavity ? survey.roughAt : "μ = " + roundedText(std::min(c.mu, survey.mu));
        c.warnings.push_back(
            {"concavity",
             fmt::format("f is not strongly concave in y ({}), so no bound applies and the stop test uses κ = {}", sign,
                         roundedText(c.kappa))});
    }
    if (!survey.undefinedAt.empty()) {
        c.warnings.push_back(
            {"domain",
             fmt::format("f is undefined or not smooth in part of x_range × Y ({}). The estimates of ℓ, "
                         "μ, M and V leave that part out, and no bound applies; narrow the ranges to avoid it",
                         survey.undefinedAt)});
    }
    return c;
}

StepSizes theorySteps(const Constants& constants, const Algorithm& algorithm) {
    const double ell = scaleOf(constants);
    return {1 / (algorithm.theoryDivisor * std::pow(constants.kappa, 3) * ell), 1 / ell};
}

namespace {

StepSizes stepsFromCurvature(const Constants& constants, bool equalSteps, double chosenEtaY) {
    const double ell = scaleOf(constants);
    if (!constants.hasAdversary) return {1 / ell, 1 / ell};
    if (!constants.stronglyConcave) return {1 / (8 * ell), 1 / ((equalSteps ? 8 : 2) * ell)};

    // ℓ is split into the blocks of the Hessian. A stated ℓ above the estimate stretches them all.
    const Survey& survey = constants.survey;
    const double stretch = std::max(1.0, ell / survey.ell);
    const double mu = std::min(constants.mu, survey.mu);
    const double coupling = std::pow(stretch * survey.coupling, 2) / mu;  // what y's response adds to Φ's curvature
    const double etaY = 1 / (stretch * survey.curvatureY + mu);
    // y closes the share η_y·μ of its lag in a step, and x must not outrun it. K ascents close nearly all of it.
    const double closed = equalSteps ? 1 : std::min(etaY, chosenEtaY) * mu;
    const double stiffness = stretch * survey.curvatureX + 2 * coupling / closed;
    const double etaX = stiffness > 0 ? 1 / stiffness : 1 / ell;
    if (equalSteps) return {std::min(etaX, etaY), std::min(etaX, etaY)};
    return {etaX, etaY};
}

}  // namespace

StepSizes autoSteps(const Constants& constants, const Algorithm& algorithm, std::optional<double> chosenEtaY) {
    // Looking ahead, or back, is stable only up to about half of SODA's steps.
    if (algorithm.autoSteps == AutoSteps::Halved) {
        const StepSizes soda = stepsFromCurvature(constants, false, 2 * chosenEtaY.value_or(infinity));
        return {soda.x / 2, soda.y / 2};
    }
    const double onSodasScale = algorithm.spec.autoY.empty() ? chosenEtaY.value_or(infinity) : infinity;
    const StepSizes plain = stepsFromCurvature(constants, algorithm.autoSteps == AutoSteps::Equal, onSodasScale);
    NamedNumbers names = namesOf(constants);
    names["ell"] = scaleOf(constants);
    return autoStepsOfRule(algorithm.spec, plain, std::move(names));
}

NamedNumbers namesOf(const Constants& constants) {
    return {{"ell", constants.ell},
            {"mu", constants.hasAdversary ? constants.mu : constants.ell},
            {"kappa", constants.kappa}};
}

StepSizes autoStepsOfRule(const MethodSpec& method, StepSizes ofSoda, NamedNumbers constants) {
    constants.insert({{"eta_x", ofSoda.x}, {"eta_y", ofSoda.y}});
    const auto stepBy = [&](const std::string& text, double usual) {
        return text.empty() ? usual : autoStepFormula(method, text, constants)(1, 1, 1);
    };
    return {stepBy(method.autoX, ofSoda.x), stepBy(method.autoY, ofSoda.y)};
}

}  // namespace sodalab
