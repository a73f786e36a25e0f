#include <fmt/core.h>
#include <zlib.h>
#include <QTemporaryDir>
#include <random>
#include "core/data/idx_file.h"
#include "core/document/lesson.h"
#include "core/document/saving.h"
#include "core/measures/tables.h"
#include "core/problem/kinds.h"
#include "core/problem/training_notes.h"
#include "core/scenario/binding.h"
#include "core/scenario/difference.h"
#include "core/scenario/edit.h"
#include "core/scenario/input_files.h"
#include "core/scenario/reader.h"
#include "core/scenario/training_source.h"
#include "core/scenario/writer.h"
#include "core/support/files.h"
#include "tests/support/support.h"
#include "tests/support/training_support.h"

using namespace sodalab;
using namespace sodalab::test;

namespace fs = std::filesystem;
namespace {

std::string gzipped(std::string bytes) {
    z_stream stream{};
    deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
    std::string packed(deflateBound(&stream, bytes.size()), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

std::string refusalOfRun(const std::vector<std::string>& assignments) {
    return refusalOf([&] { prepare(trainingOf(assignments)); });
}

/// The samples' points in the table's own units, to three decimals.
std::vector<double> cellsOf(const Dataset& data, const std::vector<float>& points) {
    std::vector<double> cells;
    cells.reserve(points.size());
    for (std::size_t i = 0; i < points.size(); ++i)
        cells.push_back(std::round(1e3 * data.features[i % data.features.size()].cellAt(points[i])) / 1e3);
    return cells;
}

std::string featuresOf(const Dataset& data) {
    std::string names;
    for (const Feature& feature : data.features) names += feature.name + ";";
    return names;
}

/// A table whose rows come from two independent standard normal numbers.
std::string drawnTable(const std::string& header, int rows, const std::function<std::string(double, double)>& row) {
    std::mt19937 random(1);
    std::normal_distribution<double> normal;
    std::string text = header + "\n";
    for (int i = 0; i < rows; ++i) {
        const double first = normal(random);
        text += row(first, normal(random)) + "\n";
    }
    return text;
}

}  // namespace

class TrainingDataTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    fs::path place(const std::string& name) const { return fs::path(folder_.path().toStdString()) / name; }

    Scenario onTable(const std::string& text, std::vector<std::string> assignments = {}) const {
        writeFile(place("table.csv"), text);
        assignments.insert(assignments.begin(), {"training.data=" + place("table.csv").string(), "training.label=kind",
                                                 "training.batch=1", "run.rounds=2"});
        return trainingOf(assignments);
    }

    double accuracyByDefault(const std::string& text) const {
        writeFile(place("table.csv"), text);
        Scenario scenario = parseScenario("training = { data = 'table.csv', label = 'kind' }", "test", place(""));
        loadData(scenario);
        return totalOf("test_accuracy", solve(scenario), 0);
    }

private slots:
    void idxIsReadPlainOrGzipped() {
        const std::string bytes = idxBytes({2, 1, 3}, "abcdef");
        for (const std::string& file :
             {bytes, gzipped(bytes), gzipped(bytes.substr(0, 9)) + gzipped(bytes.substr(9))}) {
            const IdxArray array = parseIdx(file, "a");
            QCOMPARE(array.sides, (std::vector<std::size_t>{2, 1, 3}));
            QCOMPARE(std::string(array.values.begin(), array.values.end()), "abcdef");
        }
    }

    void everyTruncationIsRefused() {
        const std::string bytes = idxBytes({2, 1, 3}, "abcdef");
        for (const std::string& file : {bytes, gzipped(bytes)}) {
            for (std::size_t length = 0; length < file.size(); ++length)
                CHECK_MENTIONS(refusalOf([&] { parseIdx(file.substr(0, length), "a.gz"); }), "a.gz", "truncated",
                               "again");
        }
    }

    void aWrongHeaderIsRefused() {
        const auto refusal = [](const std::string& bytes) { return refusalOf([&] { parseIdx(bytes, "a"); }); };
        const std::string huge = idxBytes({4'000'000'000, 4'000'000'000, 4'000'000'000}, "abc");
        CHECK_MENTIONS(refusal(huge), "claims 4,000,000,000 × ", "holds only 3");
        CHECK_MENTIONS(refusal(gzipped(huge)), "claims", "200 MB");
        CHECK_MENTIONS(refusal(idxBytes({2}, "abc")), "holds more");
        CHECK_MENTIONS(refusal(idxBytes({0, 28, 28}, "")), "no samples");
        CHECK_MENTIONS(refusal("<html>Not found</html>"), "no IDX file");
        CHECK_MENTIONS(refusal(idxBytes({1}, "abcd").replace(2, 1, "\x0D")), "unsigned bytes");
        std::string damaged = gzipped(idxBytes({3}, "abc"));
        damaged[damaged.size() - 6] ^= 1;  // in its checksum
        CHECK_MENTIONS(refusal(damaged), "gzip file is");
    }

    void aFolderMustHoldOneWholeSet() {
        const fs::path folder = place("images");
        const std::string data = "training.data=" + folder.string();
        writeImageFolder(folder, 30);
        CHECK_MENTIONS(refusalOfRun({data, "training.batch=8", "run.rounds=4"}), "run.rounds", "8 × 4 is 32", "only 30",
                       "at most 3 rounds");
        CHECK_MENTIONS(refusalOfRun({"training.data=" + (folder / "train-images-idx3-ubyte").string()}),
                       "name the folder");
        writeFile(folder / "t10k-images.idx3-ubyte", idxBytes({1, 2, 2}, "abcd"));
        CHECK_MENTIONS(refusalOfRun({data}), "test labels", "t10k-labels-idx1-ubyte");
        writeFile(folder / "t10k-labels.idx1-ubyte.gz", gzipped(idxBytes({1}, "\1")));
        CHECK_MENTIONS(refusalOfRun({data}), "t10k-images", "another size");
        writeFile(folder / "train-labels-idx1-ubyte", idxBytes({2}, "\1\2"));
        CHECK_MENTIONS(refusalOfRun({data}), "train-labels", "2 labels", "30 images");
        fs::remove(folder / "train-images-idx3-ubyte");
        CHECK_MENTIONS(refusalOfRun({data}), "training images");
    }

    void aMissingSetSaysHowToGetIt() {
        qputenv("SODALAB_DATASETS", folder_.path().toUtf8());
        CHECK_MENTIONS(refusalOfRun({"training.data=Fashion-MNIST"}), "training.data",
                       "apt install dataset-fashion-mnist");
        qunsetenv("SODALAB_DATASETS");
        CHECK_MENTIONS(refusalOfRun({"training.data=mnist"}), "four IDX files");
        CHECK_MENTIONS(refusalOfRun({"training.data=thingap"}), "no file or folder", "\"thin-gap\"");
    }

    void eachSampleIsMetOnceOrHeldOut() {
        std::string text = "value,kind\n";
        for (int i = 0; i < 50; ++i) text += std::to_string(i) + (i < 25 ? ",low\n" : ",high\n");
        const auto setup = prepare(onTable(text, {"training.batch=4", "run.rounds=unset"}));
        const TrainingGame* game = setup->problem->samples();
        QCOMPARE(game->task.rounds, 10);
        std::vector<float> met = game->stream.heldOut(100).points;
        for (int t = 1; t <= 10; ++t) {
            const Batch batch = game->batchOf(t);
            for (int i = 0; i < 4; ++i)
                QCOMPARE(game->data.classes[batch.labels[i]],
                         cellsOf(game->data, batch.points)[i] < 25 ? "low" : "high");
            met.insert(met.end(), batch.points.begin(), batch.points.end());
        }
        QVERIFY(!std::ranges::is_sorted(met) && met.size() == 50 && std::set(met.begin(), met.end()).size() == 50);
    }

    void thinGapHasItsStatedMoments() {
        const Batch batch = prepare(trainingOf())->problem->samples()->stream.take(0, 20'000);
        for (const auto& [k, mean, deviation] : {std::tuple(0, 1.0, 0.6), {1, 0.15, 0.03}}) {
            double sum = 0;
            double squares = 0;
            for (int i = 0; i < batch.size(); ++i) {
                const double value = (2.0 * batch.labels[i] - 1) * batch.points[2 * i + k];
                sum += value;
                squares += (value - mean) * (value - mean);
            }
            CHECK_NEAR(sum / batch.size(), mean, 0.02, 0);
            CHECK_NEAR(std::sqrt(squares / batch.size()), deviation, 0.02, 0);
        }
        CHECK_NEAR(static_cast<double>(std::ranges::count(batch.labels, 1)), 10'000, 0.03, 0);
    }

    void aTableIsReadAsPeopleSaveIt() {
        const auto clean = trainingData(onTable("a,b,kind\n1.5,2,cat\n-3,4,dog\n5,1000,cat\n"));
        QCOMPARE(cellsOf(*clean, clean->training.cells), (std::vector<double>{1.5, 2, -3, 4, 5, 1000}));
        QCOMPARE(clean->training.labels, (std::vector{0, 1, 0}));
        CHECK_NEAR(clean->features[0].cellAt(clean->features[0].low), -3, 1e-6, 0);
        CHECK_NEAR(clean->features[0].cellAt(clean->features[0].high), 5, 1e-6, 0);
        for (const char* text : {"\xEF\xBB\xBFPets\r\n\r\na;b;Kind\r\n1,5;2;\"cat\"\r\n-3;4;Dog\r\n5;1000; CAT\r\n",
                                 ",kind,a,b\n0,1.0,1.5,2\n1,10,-3,4\n2,1,5,1e3\n"}) {
            const auto data = trainingData(onTable(text));
            QVERIFY2(data->training.cells == clean->training.cells && data->training.labels == clean->training.labels,
                     text);
        }
        QCOMPARE(trainingData(onTable("name,a,kind\nRex,1,dog\nTom,2,cat\n", {"training.features=['a']"}))->size(), 1);
    }

    void aColumnThatCountsTheRowsIsLeftOut() {
        std::string text = "id,a,kind\n";
        for (int i = 0; i < 12; ++i) text += std::to_string(i + 1) + (i < 6 ? ",3,x\n" : ",4,y\n");
        const auto setup = prepare(onTable(text));
        QCOMPARE(setup->problem->samples()->data.features.at(0).name, "a");
        CHECK_MENTIONS(setup->warnings.at(0).text, "'id'", "left out");
        QCOMPARE(trainingData(onTable(text, {"training.features=['id', 'a']"}))->size(), 2);
    }

    void identifiersAreNoFeatures() {
        std::string text = "ticket,shuffled,userId,code,paid,size,kind\n";
        for (int i = 0; i < 13; ++i)
            text += fmt::format("{},{},{},A{}x,{},{},{}\n", 100 + i * i, i * 5 % 13, i * i * i * 37 % 1009, i,
                                i * i * i * 41 % 1013, i + 0.5, i < 6 ? "x" : "y");
        QCOMPARE(featuresOf(*trainingData(onTable(text))), "paid;size;");
    }

    void datesAndEmptyColumnsAreLeftOut() {
        const auto data = trainingData(onTable("name,born,a,b,kind\nRex,2019-03-04,1,,dog\n,2019-03-04,2,,cat\n"));
        QCOMPARE(featuresOf(*data), "a;");
        CHECK_MENTIONS(data->warnings.at(0), "left out", "'name' as identifiers", "'born' as dates", "'b' as empty");
    }

    void eachWordIsAnInput() {
        const std::string text = "coat,size,kind\nRed,big,x\nnone,big,y\nred,small,x\n?,small,y\n,big,y\n";
        const auto data = trainingData(onTable(text));
        QCOMPARE(featuresOf(*data), "coat = Red;coat = none;coat is missing;size = big;size = small;");
        QCOMPARE(data->training.cells,
                 (std::vector<float>{1, 0, 0, 1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0}));
        QCOMPARE(featuresOf(*trainingData(onTable(text, {"data.missing=drop"}))),
                 "coat = Red;coat = none;size = big;size = small;");
    }

    void rowsWithGapsCanBeDropped() {
        std::string text = "a,b,kind\n";
        for (int i = 0; i < 5; ++i) text += "1,2,cat\n,9,cat\n3,4,dog\n9,NA,dog\n9,9,\n";
        CHECK_MENTIONS(refusalOf([&] { prepare(onTable(text)); }), "line 3", "missing", "drop");
        const auto setup = prepare(onTable(text, {"data.missing=drop", "run.rounds=unset"}));
        const Dataset& data = setup->problem->samples()->data;
        QCOMPARE(setup->rounds, 8);
        QCOMPARE(cellsOf(data, data.training.cells),
                 (std::vector<double>{1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 3, 4}));
        QCOMPARE(data.training.labels, (std::vector{0, 1, 0, 1, 0, 1, 0, 1, 0, 1}));
        CHECK_MENTIONS(setup->warnings.at(0).text, "15 of 25");
        CHECK_MENTIONS(refusalOf([&] { prepare(onTable("a,b,kind\n1,,x\n,2,y\n", {"data.missing=drop"})); }),
                       "every row");
    }

    void accuracyRestsOnNeitherOriginNorUnit() {
        const auto accuracy = [&](double origin, double unit) {
            return accuracyByDefault(drawnTable("a,b,kind", 600, [&](double a, double b) {
                return fmt::format("{},{},{}", origin + unit * a, b, 2 * a + b > 0 ? "up" : "down");
            }));
        };
        const double plain = accuracy(0, 1);
        QVERIFY(plain > 0.95);  // a line parts the classes
        for (const auto& [origin, unit] : {std::pair(1.7e9, 1.0), {0, 1e-4}, {-1e18, 1e12}})
            CHECK_NEAR(accuracy(origin, unit), plain, 0, 0.01);
    }

    /// In each, a linear rule is always right, and the larger class holds about half.
    void whatALineCanPartIsLearnt() {
        QVERIFY(accuracyByDefault(drawnTable("before,after,kind", 1500, [](double a, double b) {
                    return fmt::format("{},{},{}", a, a + b / 5, b > 0 ? "rose" : "fell");
                })) > 0.93);
        QVERIFY(accuracyByDefault(drawnTable("job,pay,kind", 1500, [](double a, double b) {
                    const int job = std::abs(static_cast<int>(1000 * a)) % 6;
                    return fmt::format("job {},{},{}", job, 3e4 + 5e3 * b,
                                       b + (job % 2 == 0 ? 1 : -1) > 0 ? "yes" : "no");
                })) > 0.93);
    }

    /// The figures are those that release 0.1 printed for this scenario.
    void aTrainingOfTheFirstReleaseKeepsItsRun() {
        std::string text = "id,coat,a,b,kind\n";
        for (int i = 0; i < 140; ++i)
            text += fmt::format("{},{},{},{},{}\n", i, i % 2 == 0 ? "red" : "blue", 50 + i * 37 % 23, i * 11 % 7 / 10.0,
                                i * 37 % 23 > 11 ? "x" : "y");
        Scenario scenario = onTable(text, {"run.rounds=unset", "run.max_inner=2"});
        keepFirstTraining(scenario);
        const Run run = solve(scenario);
        QCOMPARE(run.setup->rounds, 100);
        QCOMPARE(featuresOf(run.setup->problem->samples()->data), "a;b;");
        CHECK_NEAR(totalOf("r_avg", run, 0), 0.03541962177097105, 1e-4, 0);
    }

    void aLabelThatStandsAloneIsPointedOut() {
        std::string text = "a,kind\n";
        for (int i = 0; i < 8; ++i) text += "1,cat\n3,dog\n";
        QVERIFY(trainingData(onTable(text))->warnings.empty());
        CHECK_MENTIONS(trainingData(onTable(text + "2,cat.\n"))->warnings.at(0), "line 18", "'cat.'");
    }

    void aBadTableIsRefusedWithItsPlace() {
        CHECK_MENTIONS(refusalOf([&] { prepare(onTable("a,kind\n")); }), "table.csv", "no rows");
        const auto refusal = [&](const char* text, const std::vector<std::string>& assignments = {}) {
            return refusalOf([&] { prepare(onTable(text, assignments)); });
        };
        CHECK_MENTIONS(refusal("a,kind\n1,x\n2,\n3,y\n"), "line 3", "'kind'", "label is missing", "drop");
        CHECK_MENTIONS(refusal("b,a,kind\nlow,1,dog\n3,2,cat\n"), "line 2", "'b'", "training.features");
        CHECK_MENTIONS(refusal("name,kind\nRex,dog\nTom,cat\n"), "no column", "'name' as identifiers");
        CHECK_MENTIONS(refusal("a,kind\n1,x\n2,x\n"), "two classes");
        CHECK_MENTIONS(refusal("a,kind\n1,x\n2,y\n", {"training.units=cm"}), "training.units", "deviations");
        CHECK_MENTIONS(refusal("a,sort\n1,x\n2,y\n"), "no column 'kind'", "'sort'");
        CHECK_MENTIONS(refusal("a,kind\n1,x\n2,y\n", {"training.label=''"}), "training.label", "'kind'");
        CHECK_MENTIONS(refusal("a,kind\n1,x\n2,y\n", {"run.rounds=3"}), "only 2");
    }

    void badSettingsAreRefused() {
        CHECK_MENTIONS(refusalOfRun({"game.f=x*y"}), "game.f", "[training] stands in its place");
        CHECK_MENTIONS(refusalOfRun({"learner.eta_x=theory"}), "eta_x", "unknown for a network");
        CHECK_MENTIONS(refusalOfRun({"training.gamma=0"}), "training.gamma", "above 0");
        CHECK_MENTIONS(refusalOfRun({"training.gamma=nan"}), "training.gamma");
        CHECK_MENTIONS(refusalOfRun({"training.hidden=[8, 0]"}), "training.hidden", "whole number");
        CHECK_MENTIONS(refusalOfRun({"learner.algorithm=soda-sfo", "training.minibatch=21"}), "training.minibatch",
                       "20 or fewer");
        CHECK_MENTIONS(refusalOfRun({"training.batch=1000000", "run.window=100"}), "4 GB");
        CHECK_MENTIONS(refusalOf([] { prepare(gameOf("x*y", {"training.gamma=2"})); }), "settings for training");
    }

    void anExportedScenarioHoldsItsTable() {
        const Run run =
            solve(onTable("a,b,kind\n1.5,2,\"cat \"\"Tom\"\"\"\n-3,4,dog\n5,1,dog\n", {"training.gamma=inf"}));
        std::vector<std::string> warnings;
        const std::string text = resolvedScenarioText(*run.setup, warnings);
        fs::remove(place("table.csv"));
        Scenario reopened = parseScenario(text, "exported", "/elsewhere");
        loadData(reopened);
        QVERIFY(warnings.empty() && !traitsOf(reopened).hasAdversary);
        QCOMPARE(totalOf("r_avg", solve(reopened), 0), totalOf("r_avg", run, 0));
        QCOMPARE(scenarioText(reopened), text);
    }

    void aSavedTrainingStillOpens() {
        Scenario scenario = readScenario(dataPath("saved/format-1-training.toml"));
        loadData(scenario);
        const TrainingSpec& training = scenario.training;
        QVERIFY(training.label == "kind" && training.batch == 2 && training.gamma == infinity &&
                training.minibatch == 1 && training.attackRadius == 0.25 && training.channels == 4);
        QVERIFY(training.hidden == (std::vector{3, 2}) && training.features == (std::vector<std::string>{"a", "b"}));
        QVERIFY(scenario.learners[0].minibatch == 2 && solve(scenario).traces[0].path->rounds() == 2);
        QCOMPARE(stepScenario(scenario, 0).training.data, "ring");
    }

    void aDifferenceLeadsFromAGameToANetworkAndBack() {
        const std::array scenarios = {
            gameOf("x*y - y^2", {"run.x0=1"}), trainingOf({"training.gamma=inf", "training.hidden=[]"}),
            trainingOf({"training.data=ring", "training.attack_radius=unset", "training.minibatch=2"})};
        for (const Scenario& from : scenarios) {
            for (const Scenario& to : scenarios) {
                Scenario led = from;
                applySettings(led, runDifference(from, to), "test");
                QCOMPARE(scenarioText(led), scenarioText(to));
                bindScenario(led);
            }
        }
    }
};

QTEST_GUILESS_MAIN(TrainingDataTest)
#include "training_data_test.moc"
