#include "core/scenario/training_source.h"
#include <fmt/core.h>
#include <mutex>
#include "core/scenario/setting_fields.h"
#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/limits.h"
#include "core/support/numbers.h"
#include "core/support/text.h"
#include "core/training/labelled_table.h"
#include "core/training/table_columns.h"

namespace sodalab {

namespace fs = std::filesystem;
namespace {

constexpr const char* fashion = "fashion-mnist";
constexpr int usualRounds = 100;

[[noreturn]] void refuseUnknown(const Scenario& scenario) {
    const fs::path path = scenario.training.data;
    const std::string name = lowerCase(path.filename().string());
    if (name == "mnist")
        refuse(scenario, "training.data",
               fmt::format("there is no folder {}, and MNIST is not built in. Put its four IDX files, such as "
                           "train-images-idx3-ubyte.gz, in a folder, and name that folder",
                           path.string()));
    refuse(
        scenario, "training.data",
        fmt::format(
            R"(there is no file or folder {}; name a folder of IDX files or a table, or write "thin-gap", "ring" or "{}")",
            path.string(), fashion));
}

void checkAlone(const Scenario& s) {
    const auto forbid = [&](bool given, const char* key) {
        if (given)
            refuse(s, key,
                   "this belongs to a game with a formula, and [training] stands in its place; remove one of the two");
    };
    forbid(!s.game.f.empty(), "game.f");
    for (const auto& setting : fields::playerSettings())
        forbid(setting.get(s).kind != Value::Kind::Absent, setting.key.c_str());
    forbid(s.run.classical, "run.classical");
    forbid(s.stated.ell.has_value(), "game.ell");
    forbid(s.stated.mu.has_value(), "game.mu");
    forbid(!s.parameters.empty(), "params");
    forbid(!s.data.file.empty(), "data.file");
    forbid(!s.run.x0.empty(), "run.x0");
    forbid(!s.run.y0.empty(), "run.y0");
}

void checkLearner(const Scenario& s, std::size_t index) {
    const LearnerSpec& learner = s.learners[index];
    const std::string prefix = fmt::format("learner {}, ", index + 1);
    for (const auto& [key, step] : {std::pair("eta_x", learner.etaX), {"eta_y", learner.etaY}}) {
        if (step.rule == StepSize::Rule::Theory)
            refuse(s, prefix + key,
                   R"(the theory's steps need ℓ and μ, which are unknown for a network; write a number or "auto")");
    }
    if (!learner.x0.empty() || !learner.y0.empty())
        refuse(s, prefix + (learner.x0.empty() ? "y0" : "x0"),
               "a network's start follows from run.seed; remove this key");
    if (learner.takes(Knob::Estimates) && minibatchOf(s, learner) > s.training.batch)
        refuse(s, learner.minibatch ? prefix + "minibatch" : "training.minibatch",
               fmt::format(
                   "the minibatch is drawn from a round's {0} samples; write {0} or fewer, or raise training.batch",
                   s.training.batch));
}

TableRoles rolesOf(const Scenario& scenario) {
    const TrainingSpec& training = scenario.training;
    return {training.label, training.features, scenario.data.options, training.inOwnUnits};
}

/// It takes reading the whole table, and each edit and each run of a sweep asks. So the last answer is remembered.
std::size_t rowsWithoutGaps(const Scenario& scenario) {
    static std::mutex mutex;
    static std::weak_ptr<const DataFile> table;
    static TableRoles roles;
    static std::size_t rows = 0;
    const std::scoped_lock lock(mutex);
    if (table.lock() != scenario.training.table || roles != rolesOf(scenario)) {
        rows = trainingData(scenario)->training.labels.size();
        table = scenario.training.table;
        roles = rolesOf(scenario);
    }
    return rows;
}

}  // namespace

bool isBuiltInData(const std::string& name) {
    return name == fashion || toyDataset(name);
}

std::string withDataPath(const std::string& data, const std::function<fs::path(const fs::path&)>& map) {
    if (data.empty() || isBuiltInData(lowerCase(trimmed(data)))) return data;
    const std::string path = map(data).generic_string();
    return isBuiltInData(lowerCase(path)) ? "./" + path : path;
}

void loadTrainingTable(Scenario& scenario) {
    TrainingSpec& training = scenario.training;
    std::error_code ignored;
    if (!scenario.trains() || training.table || isBuiltInData(training.data) ||
        fs::is_directory(training.data, ignored))
        return;
    if (!fs::exists(training.data, ignored)) refuseUnknown(scenario);
    if (lowerCase(fs::path(training.data).filename().string()).find("ubyte") != std::string::npos)
        refuse(scenario, "training.data",
               "this is one IDX file; name the folder that holds both the images and the labels");
    try {
        training.table = std::make_shared<const DataFile>(training.data,
                                                          readTextFile(training.data, "data file", limits::dataBytes));
    } catch (const InputError& error) {
        refuse(scenario, "training.data", error.what());
    }
}

int settleTraining(const Scenario& scenario) {
    constexpr int mostRoundsOnTable = 1000;
    const TrainingSpec& training = scenario.training;
    checkAlone(scenario);
    for (std::size_t i = 0; i < scenario.learners.size(); ++i) checkLearner(scenario, i);
    if (!training.table) return scenario.run.rounds.value_or(usualRounds);
    const TableLayout layout = training.table->sampleLayout(training.label, scenario.data.options);
    if (training.label.empty())
        refuse(scenario, "training.label",
               R"(it is missing; under [training], write label = "COLUMN" for the column of classes: )" +
                   describeColumns(layout));
    std::size_t rows = training.table->rowCount(layout);
    if (rows == 0)
        throw InputError(training.table->name(), "the table has no rows below a header; add one for each sample");
    if (scenario.data.options.missing == Missing::Drop) rows = rowsWithoutGaps(scenario);
    const auto leavingAFifth =
        static_cast<int>(std::clamp<std::size_t>(rows * 4 / 5 / training.batch, 1, mostRoundsOnTable));
    const int rounds = scenario.run.rounds.value_or(leavingAFifth);
    requireSamples(scenario, rounds, rows);
    return rounds;
}

std::shared_ptr<const Dataset> trainingData(const Scenario& scenario) {
    const TrainingSpec& training = scenario.training;
    if (training.table) return tableDataset(*training.table, rolesOf(scenario));
    if (auto toy = toyDataset(training.data)) return toy;
    try {
        return training.data == fashion ? fashionMnist() : idxDataset(training.data);
    } catch (const InputError& error) {
        if (!error.place().empty()) throw;
        refuse(scenario, "training.data", error.problem());
    }
}

bool sameTrainingData(const Scenario& a, const Scenario& b) {
    return a.training.data == b.training.data && a.training.table == b.training.table && rolesOf(a) == rolesOf(b);
}

void requireSamples(const Scenario& scenario, int rounds, std::size_t samples) {
    const std::size_t batch = scenario.training.batch;
    if (batch * rounds <= samples) return;
    const auto count = [](std::size_t number) { return withThousands(std::to_string(number)); };
    refuse(scenario, batch > samples ? "training.batch" : "run.rounds",
           fmt::format("N·T = {} × {} is {} samples, and the data has only {}; use {}", count(batch), count(rounds),
                       count(batch * rounds), count(samples),
                       batch > samples ? "a smaller training.batch"
                                       : "at most " + count(samples / batch) + " rounds, or a smaller training.batch"));
}

std::vector<int> hiddenLayersOf(const TrainingSpec& training, const Dataset& data) {
    constexpr int usual = 8;
    const auto classes = static_cast<int>(data.classes.size());
    return training.hidden.value_or(training.table && classes > usual ? std::vector{std::max(32, 2 * classes)}
                                                                      : std::vector{usual, usual});
}

/// That release wrote out γ, the layers and the cap, so those need nothing.
void keepFirstTraining(Scenario& scenario) {
    TrainingSpec& training = scenario.training;
    if (!training.table) return;
    training.inOwnUnits = true;
    if (training.features.empty())
        training.features = featuresOfFirstRelease(*training.table, training.label, scenario.data.options);
    if (settleTraining(scenario) > usualRounds && !scenario.run.rounds) scenario.run.rounds = usualRounds;
}

int minibatchOf(const Scenario& scenario, const LearnerSpec& learner) {
    return learner.minibatch.value_or(scenario.training.minibatch.value_or(std::max(1, scenario.training.batch / 4)));
}

}  // namespace sodalab
