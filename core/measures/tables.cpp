#include "core/measures/tables.h"

#include <nlohmann/json.hpp>

#include "core/support/csv.h"

namespace sodalab {
namespace {

using Json = nlohmann::ordered_json;

Json endPointJson(const Points& points, int coordinates) {
    Json list = Json::array();
    for (int k = 0; k < std::max(coordinates, 1) && points.size() > 0; ++k)
        list.push_back(points.coordinate(points.size() - 1, k));
    return list;
}

Json learnerJson(const LearnerRun& of) {
    const Setup& setup = *of.run.setup;
    const LearnerPlan& plan = setup.plans[of.learner];
    const Path& path = of.path();
    Json json = {{"name", setup.names[of.learner]}, {"algorithm", plan.algorithm->key}};
    for (const Measure& measure : totalsFor(setup.traits())) {
        using Form = Measure::Form;
        if (measure.form == Form::Coordinate) continue;
        const double total = measure.total(of);
        const bool whole = (measure.form == Form::Count || measure.form == Form::Tally) && std::isfinite(total);
        json[measure.key] =
            measure.form == Form::Fate ? Json(nameOf(path.worst())) : (whole ? Json(std::llround(total)) : Json(total));
    }
    const std::string& lapse = of.trace().guarantee.lapse;
    json.update({{"no_bound", lapse.empty() ? Json() : Json(lapse)},
                 {"diverged_at", path.diverged() ? Json(path.rounds()) : Json()},
                 {"x", endPointJson(path.x, setup.traits().xCoordinates)},
                 {"y", endPointJson(path.y, setup.traits().yCoordinates)},
                 {"eta_x", plan.options.etaX},
                 {"eta_y", plan.options.etaY}});
    return json;
}

Json constantsJson(const Setup& setup) {
    Json estimated = Json::array();
    if (!setup.traits().hasConstants)
        return {{"ell", nullptr}, {"mu", nullptr}, {"kappa", nullptr}, {"bound", nullptr}, {"estimated", estimated}};
    const Constants& constants = setup.constants();
    const bool exact = constants.survey.curvaturesAreExact;
    if (constants.ellEstimated && !exact) estimated.push_back("ell");
    if (constants.muEstimated && !exact && constants.hasAdversary) estimated.push_back("mu");
    if (constants.boundEstimated && !constants.survey.boundIsExact) estimated.push_back("bound");
    return {{"ell", constants.ell},
            {"mu", constants.mu},
            {"kappa", constants.kappa},
            {"bound", constants.bound},
            {"estimated", estimated}};
}

}  // namespace

Measures roundColumns(const Traits& traits) {
    Measures columns = {{.key = "t", .inRound = [](const LearnerRun&, int t) { return t; }}};
    for (const Measures& part : {coordinatesOf(traits), measuresFor(traits)})
        columns.insert(columns.end(), part.begin(), part.end());
    std::erase_if(columns, [](const Measure& column) { return !column.inRound; });
    columns.insert(std::ranges::find_if(columns, &Measure::isClassical),
                   {.key = "status", .form = Measure::Form::Fate});
    return columns;
}

void writeRoundsCsv(const Run& run, std::ostream& out) {
    const Measures columns = roundColumns(run.setup->traits());
    CsvWriter csv(out);
    csv.text("learner");
    for (const Measure& column : columns) csv.text(column.key);
    csv.endRow();
    for (std::size_t learner = 0; learner < run.traces.size(); ++learner) {
        const Path& path = *run.traces[learner].path;
        for (int t = 1; t <= path.rounds(); ++t) {
            csv.text(run.setup->names[learner]);
            for (const Measure& column : columns)
                column.inRound ? csv.number(column.inRound({run, learner}, t))
                               : csv.text(nameOf(path.ends[t - 1].status));
            csv.endRow();
        }
    }
}

void writeStepsCsv(const Run& run, std::ostream& out, const Job& job) {
    const Setup& setup = *run.setup;
    CsvWriter csv(out);
    csv.text("learner").text("t").text("k");
    for (const Measure& column : coordinatesOf(setup.traits())) csv.text(column.key);
    csv.text("stop_value").endRow();
    const auto writePoint = [&](std::span<const double> point, int count) {
        for (int k = 0; k < std::max(count, 1); ++k)
            csv.number(!setup.traits().hasPoints ? undefined : (k < count ? point[k] : 0));
    };
    job.begin("writing the steps", std::ssize(run.traces) * setup.rounds);
    for (std::size_t learner = 0; learner < run.traces.size(); ++learner) {
        const Path& path = *run.traces[learner].path;
        for (int t = 1; t <= path.rounds() && out; ++t) {
            const auto writeRow = [&](const Iterate& iterate) {
                if (iterate.k == 0) return;
                csv.text(setup.names[learner]).number(t).number(iterate.k);
                writePoint(iterate.whole ? iterate.whole->x : std::span<const double>(iterate.x),
                           setup.traits().xCoordinates);
                writePoint(iterate.whole ? iterate.whole->y : std::span<const double>(iterate.y),
                           setup.traits().yCoordinates);
                csv.number(iterate.stop.total()).endRow();
            };
            setup.problem->replay(setup.plans[learner], path, t, writeRow, job);
            job.advance();
        }
    }
}

std::string summaryJson(const Run& run) {
    Json learners = Json::array();
    for (std::size_t learner = 0; learner < run.traces.size(); ++learner)
        learners.push_back(learnerJson({run, learner}));
    const Seconds& seconds = run.seconds;
    const Json summary = {
        {"title", run.setup->scenario.title},
        {"rounds", run.setup->rounds},
        {"learners", learners},
        {"constants", constantsJson(*run.setup)},
        {"warnings", textsOf(warningsOf(run))},
        {"seconds",
         {{"solve", seconds.solve}, {"metrics", seconds.metrics}, {"total", seconds.solve + seconds.metrics}}}};
    return summary.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace sodalab
