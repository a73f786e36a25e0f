#include <zlib.h>
#include <QTemporaryDir>
#include "core/data/idx_file.h"
#include "core/run/tables.h"
#include "core/run/training_trace.h"
#include "core/scenario/binding.h"
#include "core/scenario/difference.h"
#include "core/scenario/edit.h"
#include "core/scenario/lesson.h"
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
        const auto game = prepare(onTable(text, {"training.batch=4", "run.rounds=unset"}))->training;
        QCOMPARE(game->task.rounds, 10);
        std::vector<float> met = game->stream.heldOut(100).points;
        for (int t = 1; t <= 10; ++t) {
            const Batch batch = game->batchOf(t);
            for (int i = 0; i < 4; ++i)
                QCOMPARE(game->data.classes[batch.labels[i]], batch.points[i] < 25 ? "low" : "high");
            met.insert(met.end(), batch.points.begin(), batch.points.end());
        }
        QVERIFY(!std::ranges::is_sorted(met) && met.size() == 50 && std::set(met.begin(), met.end()).size() == 50);
    }

    void thinGapHasItsStatedMoments() {
        const Batch batch = prepare(trainingOf())->training->stream.take(0, 20'000);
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
        QCOMPARE(clean->training.cells, (std::vector<float>{1.5, 2, -3, 4, 5, 1000}));
        QCOMPARE(clean->training.labels, (std::vector{0, 1, 0}));
        QVERIFY(clean->features[0].low == -3 && clean->features[0].high == 5);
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
        QCOMPARE(setup->training->data.features.at(0).name, "a");
        CHECK_MENTIONS(setup->warnings.at(0), "'id'", "left out");
        QCOMPARE(trainingData(onTable(text, {"training.features=['id', 'a']"}))->size(), 2);
    }

    void columnsWithNoNumbersAreLeftOut() {
        const auto data = trainingData(onTable("name,born,a,b,kind\nRex,2019-03-04,1,,dog\n,2020-01-02,2,,cat\n"));
        QCOMPARE(data->training.cells, (std::vector{1.0F, 2.0F}));
        CHECK_MENTIONS(data->warnings.at(0), "left out: 'name' and 2 more");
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
        CHECK_MENTIONS(refusal("a,kind\n1,x\n2,\n3,y\n"), "line 3", "'kind'", "label is missing");
        CHECK_MENTIONS(refusal("b,a,kind\nlow,1,dog\n3,2,cat\n"), "line 2", "'b'", "training.features");
        CHECK_MENTIONS(refusal("name,kind\nRex,dog\nTom,cat\n"), "no column of numbers");
        CHECK_MENTIONS(refusal("a,kind\n1,x\n2,x\n"), "two classes");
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
        CHECK_MENTIONS(refusalOfRun({"views=['plane']"}), "no plane view", "regions");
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
        QVERIFY(warnings.empty() && !reopened.hasAdversary());
        QCOMPARE(totalsOf(solve(reopened), 0).rAvg, totalsOf(run, 0).rAvg);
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
