#include <QTemporaryDir>
#include <random>
#include <sstream>
#include "core/measures/tables.h"
#include "core/problem/training_notes.h"
#include "core/training/training_oracle.h"
#include "tests/support/support.h"
#include "tests/support/training_support.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

using Numbers = std::vector<double>;

/// The specified network in double precision and plain loops, with nothing of the product but its order of weights.
struct PlainNetwork {
    struct Stage {
        int kernel, stride, padding, outputs;  // a kernel of 0 is dense
    };

    double loss(const Numbers& weights, Numbers values, int label) const {
        for (double& value : values) value -= mean;
        int side = imageSide;
        const double* weight = weights.data();
        for (const Stage& stage : stages) {
            if (stage.kernel == 0) side = 1;
            const int kernel = std::max(1, stage.kernel);
            const int channels = static_cast<int>(values.size()) / (side * side);
            const int outSide = (side + 2 * stage.padding - kernel) / stage.stride + 1;
            const int fanIn = kernel * kernel * channels;
            Numbers out;
            for (int i = 0; i < outSide * outSide * stage.outputs; ++i) {
                const int place = i / stage.outputs;
                double sum = weight[fanIn * stage.outputs + i % stage.outputs];
                for (int k = 0; k < fanIn; ++k) {
                    const int row = place / outSide * stage.stride + k / channels / kernel - stage.padding;
                    const int column = place % outSide * stage.stride + k / channels % kernel - stage.padding;
                    if (row >= 0 && row < side && column >= 0 && column < side)
                        sum += weight[k * stage.outputs + i % stage.outputs] *
                               values[(row * side + column) * channels + k % channels];
                }
                out.push_back(&stage == &stages.back() || sum > 0 ? sum : std::expm1(sum));
            }
            weight += (fanIn + 1) * stage.outputs;
            values = out;
            side = outSide;
        }
        double sum = 0;
        for (const double logit : values) sum += std::exp(logit);
        return std::log(sum) - values[label];
    }

    std::vector<Stage> stages;
    int imageSide = 1;
    double mean = 0;
};

double difference(Numbers& at, std::size_t k, const std::function<double()>& f) {
    constexpr double h = 1e-6;
    const double middle = at[k];
    at[k] = middle + h;
    const double above = f();
    at[k] = middle - h;
    const double below = f();
    at[k] = middle;
    return (above - below) / (2 * h);
}

Numbers pointOf(const Batch& batch, int sample) {
    const std::ptrdiff_t size = std::ssize(batch.points) / batch.size();
    return {batch.points.begin() + sample * size, batch.points.begin() + (sample + 1) * size};
}

std::string tableOf(const Run& run) {
    std::ostringstream text;
    writeRoundsCsv(run, text);
    for (std::size_t i = 0; i < run.traces.size(); ++i)
        text << totalOf("test_accuracy", run, i) << totalOf("attacked_accuracy", run, i);
    return text.str();
}

constexpr const char* everyLearner =
    "learner=[{}, {algorithm='soda-sfo'}, {algorithm='online-gdmax', ascent_steps=2}, {algorithm='online-gda'}, "
    "{algorithm='extragradient'}, {algorithm='optimistic-gda'}]";

}  // namespace

class TrainingTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    Scenario onImages(std::vector<std::string> assignments) const {
        assignments.insert(assignments.begin(), {"training.data=" + folder_.path().toStdString(), "training.channels=2",
                                                 "learner.eta_x=0.02", "run.max_inner=2"});
        return trainingOf(assignments);
    }

private slots:
    void initTestCase() { writeImageFolder(folder_.path().toStdString(), 150); }

    void gradientsAgreeWithDifferences_data() {
        QTest::addColumn<bool>("images");
        QTest::newRow("dense") << false;
        QTest::newRow("convolutions") << true;
    }

    void gradientsAgreeWithDifferences() {
        QFETCH(bool, images);
        const std::vector<std::string> small = {"training.batch=2", "run.rounds=3"};
        const auto setup = prepare(images ? onImages(small) : trainingOf(small));
        const TrainingGame* game = setup->problem->samples();
        const PlainNetwork plain = images ? PlainNetwork{{{8, 2, 3, 2}, {6, 2, 0, 4}, {5, 1, 0, 4}, {0, 1, 0, 3}},
                                                         28,
                                                         (255 * 28 + 49.5 * 756) / 784 / 255}
                                          : PlainNetwork{{{0, 1, 0, 8}, {0, 1, 0, 8}, {0, 1, 0, 2}}};
        PlainNetwork network = plain;
        CHECK_NEAR(game->data.features[0].centre, plain.mean, 0, 2e-3);
        network.mean = game->data.features[0].centre;
        QCOMPARE(game->network.weightCount(), images ? 65U * 2 + 73 * 4 + 101 * 4 + 5 * 3 : 3U * 8 + 9 * 8 + 9 * 2);

        constexpr int window = 3;
        TrainingOracle oracle(*game, {window}, {});
        oracle.setRound(1);
        std::mt19937 random(2);
        const auto noise = [&] { return 0.2F * static_cast<float>(random() % 1000) / 1000 - 0.1F; };
        TrainingOracle::Point at{Eigen::VectorXf(game->network.weightCount()), oracle.originals()};
        std::ranges::transform(game->network.initialWeights(1), at.x.data(),
                               [&](float weight) { return weight + noise(); });
        for (float& value : at.y) value += noise();
        TrainingOracle::Point slope = at;
        oracle.gradient(at, slope);

        const Batch batch = game->batchOf(1);
        const Batch moved{{at.y.begin(), at.y.begin() + std::ssize(batch.points)}, batch.labels};
        Numbers x(at.x.begin(), at.x.end());
        std::array y = {pointOf(moved, 0), pointOf(moved, 1)};
        const auto term = [&](int i) {
            const Numbers original = pointOf(batch, i);
            double distance = 0;
            for (std::size_t k = 0; k < original.size(); ++k) distance += std::pow(y.at(i)[k] - original[k], 2);
            return network.loss(x, y.at(i), batch.labels[i]) - 2 * distance;
        };
        for (std::size_t k = x.size() - 1; k < x.size(); k -= images ? 3 : 1)
            CHECK_NEAR(slope.x[k], difference(x, k, [&] { return (term(0) + term(1)) / 2 / window; }), 1e-4, 1e-6);
        for (int i = 0; i < 2; ++i) {
            for (std::size_t k = 0; k < y[0].size(); k += images ? 9 : 1)
                CHECK_NEAR(slope.y[i * y[0].size() + k], difference(y.at(i), k, [&] { return term(i); }), 1e-4, 1e-6);
        }
    }

    void weightsStartUniformWithZeroBiases() {
        const Network network = prepare(onImages({"training.channels=8", "run.rounds=1"}))->problem->samples()->network;
        const std::vector<float> weights = network.initialWeights(1);
        const auto second = std::span(weights).subspan(65 * 8, 6 * 6 * 8 * 16 + 16);
        const auto [least, most] = std::ranges::minmax(second);
        CHECK_NEAR(most, std::sqrt(3.0 / 288), 0.01, 0);
        CHECK_NEAR(least, -std::sqrt(3.0 / 288), 0.01, 0);
        QCOMPARE(std::ranges::count(second.last(16), 0.0F), 16);
    }

    void aRunFollowsTheAlgorithmAsWritten_data() {
        QTest::addColumn<int>("ascents");
        QTest::newRow("soda") << 1;
        QTest::newRow("online-gdmax") << 3;
    }

    /// The same rounds in plain loops, with every gradient from differences.
    void aRunFollowsTheAlgorithmAsWritten() {
        QFETCH(int, ascents);
        Scenario scenario = trainingOf({"training.hidden=3", "training.batch=3", "training.gamma=0.4", "run.window=2",
                                        "run.rounds=6", "run.max_inner=5", "run.delta=0.5",
                                        std::string("learner.algorithm=") + QTest::currentDataTag()});
        scenario.learners[0].ascentSteps = ascents;
        const Run run = solve(scenario);
        const TrainingGame& game = *run.setup->problem->samples();
        const PlainNetwork network{{{0, 1, 0, 3}, {0, 1, 0, 2}}};
        struct Sample {
            Numbers original, y;
            int label;
        };
        std::vector<Sample> window;
        const std::vector<float> start = game.network.initialWeights(1);
        Numbers x(start.begin(), start.end());
        Numbers slope(x.size());
        const auto differentiate = [&] {
            const auto mean = [&] {
                double sum = 0;
                for (const Sample& sample : window) sum += network.loss(x, sample.y, sample.label);
                return sum / 3 / 2;
            };
            for (std::size_t k = 0; k < x.size(); ++k) slope[k] = difference(x, k, mean);
            return std::inner_product(slope.begin(), slope.end(), slope.begin(), 0.0);
        };
        const auto ascend = [&](Sample& sample) {
            Numbers next = sample.y;
            for (std::size_t k = 0; k < 2; ++k)
                next[k] += 0.1 * (difference(sample.y, k, [&] { return network.loss(x, sample.y, sample.label); }) -
                                  0.8 * (sample.y[k] - sample.original[k]));
            sample.y = next;
        };
        double squares = 0;
        double right = 0;
        for (int t = 1; t <= 6; ++t) {
            if (t > 2) window.erase(window.begin(), window.begin() + 3);
            const Batch batch = game.batchOf(t);
            for (int i = 0; i < 3; ++i) {
                window.push_back({pointOf(batch, i), pointOf(batch, i), batch.labels[i]});
                right += network.loss(x, pointOf(batch, i), batch.labels[i]) < std::log(2) ? 1 : 0;
            }
            squares += differentiate();
            int iterations = 0;
            double stop = 0;
            do {
                for (std::size_t k = 0; k < x.size(); ++k) x[k] -= 0.2 * slope[k];
                for (int k = 0; k < ascents; ++k) std::ranges::for_each(window, ascend);
                stop = differentiate();
            } while (++iterations < 5 && stop > 0.25 / 8);
            const Trace& trace = run.traces[0];
            QCOMPARE(trace.path->ends[t - 1].iterations, iterations);
            QCOMPARE(trace.path->gradientCallsIn(t), (1 + ascents) * std::min(t, 2) * iterations);
            CHECK_NEAR(trace.path->ends[t - 1].stopValue, stop, 1e-4, 0);
            CHECK_NEAR((*trace.scores)[t - 1].rAvg, squares / t, 1e-4, 0);
            QCOMPARE(trainingIn(*trace.path).rounds[t - 1]->averageAccuracy, right / (3 * t));
            CHECK_NEAR(trainingIn(*trace.path).rounds[t - 1]->twins[1], window[0].y[1], 0, 1e-5);
        }
    }

    void robustTrainingHoldsUnderAttack() {
        for (const char* seed : {"run.seed=1", "run.seed=2", "run.seed=3"}) {
            const double robust = totalOf("attacked_accuracy", solve(trainingOf({seed})), 0);
            const Run plain = solve(trainingOf({seed, "training.gamma=inf"}));
            QVERIFY(robust > 0.8 && totalOf("attacked_accuracy", plain, 0) < 0.5 &&
                    totalOf("test_accuracy", plain, 0) > 0.99);
            // No border beats the upright one, which gives Φ((1 − 0.3)/0.6) = 0.878, by more than chance.
            QVERIFY(robust < 0.878 + 0.04);
        }
    }

    void theAttackOnALinearNetworkMovesEachPointStraightAcross() {
        const auto setup = prepare(trainingOf({"training.hidden=[]"}));
        const TrainingGame* game = setup->problem->samples();
        NetworkCrew crew(game->network, {});
        const std::vector<float> weights = {0, 30, 0, 40, 0, 0};  // class 1 lies towards (3, 4)
        const Batch moved = attacked(crew, game->data, weights, {{1, 1, -3.9F, 0, 0, 0}, {1, 1, 0}}, 0.5);
        const Numbers expected = {0.7, 0.6, -4, undefined, 0.3, 0.4};
        for (const std::size_t k : {0, 1, 2, 4, 5}) CHECK_NEAR(moved.points[k], expected[k], 0, 1e-5);
        QVERIFY(moved.points[3] < -0.4 && std::hypot(0.1, moved.points[3]) <= 0.50001);
    }

    void twinsStayInTheBoxAndPlainOnesAtHome() {
        const auto twinsOf = [&](const std::vector<std::string>& settings) {
            const Run run = solve(onImages(settings));
            return std::pair(trainingIn(*run.traces[0].path).rounds.back()->twins,
                             run.setup->problem->samples()->batchOf(1).points);
        };
        const auto [twins, originals] =
            twinsOf({"run.rounds=2", "training.batch=4", "training.gamma=0.001", "learner.eta_y=300"});
        QVERIFY(std::ranges::min(twins) == 0 && std::ranges::max(twins) == 1 &&
                std::ranges::count(twins, 1.0F) > 8 * 28);
        const auto [still, home] = twinsOf({"run.rounds=1", "training.batch=4", "training.gamma=inf"});
        QVERIFY(still == home);
    }

    void sodaSfoMovesOnlyItsMinibatch() {
        const Run run = solve(trainingOf({"learner.algorithm=soda-sfo", "learner.minibatch=3", "run.rounds=1",
                                          "run.max_inner=1", "run.delta=1e-6"}));
        const std::vector<float> originals = run.setup->problem->samples()->batchOf(1).points;
        const std::vector<float>& twins = trainingIn(*run.traces[0].path).rounds[0]->twins;
        QCOMPARE(std::inner_product(twins.begin(), twins.end(), originals.begin(), 0, std::plus(), std::not_equal_to()),
                 3 * 2);
        QCOMPARE(run.traces[0].path->gradientCalls, 2 + 2);

        // With every sample it has no noise, and steps as descent-ascent does.
        const Run both =
            solve(trainingOf({"learner=[{algorithm='soda-sfo', minibatch=20}, {algorithm='online-gda', steps=2}]",
                              "run.max_inner=2", "run.delta=1e-6", "run.rounds=15"}));
        CHECK_NEAR(totalOf("r_avg", both, 0), totalOf("r_avg", both, 1), 1e-4, 0);
    }

    void threadsChangeNoDigit() {
        const Scenario scenario =
            onImages({everyLearner, "run.rounds=3", "training.batch=40", "run.window=2", "run.max_inner=1"});
        const std::string alone = tableOf(solve(scenario, {{}, 1}));
        QCOMPARE(tableOf(solve(scenario, {{}, 2})), alone);
        QCOMPARE(tableOf(solve(scenario, {{}, 7})), alone);
    }

    void aCancelledTrainingGoesOnToTheSameNumbers() {
        const Scenario scenario = onImages({everyLearner, "run.rounds=5", "training.batch=8", "run.window=2"});
        std::optional<Run> run;
        int jobs = 0;
        // Each job is stopped at its first report, so that it is cancelled within the next learner's round…
        std::stop_source stop;
        const auto stopAtOnce = [&](const Run& grown) {
            run = grown;
            stop.request_stop();
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, solve(scenario, {stop.get_token()}, nullptr, {.grown = stopAtOnce}));
        QVERIFY(run && run->isGrowing() && run->traces[0].path->rounds() == 0);

        // …and here each round of each learner gets a course of its own.
        for (std::size_t i = 0; i < run->traces.size(); ++i) {
            for (Trace& trace = run->traces[i]; !trace.isFinished; ++jobs) {
                Course course(run->setup->plans[i], trace);
                course.hasRoundsLeft() ? course.play(1, {}) : course.finish({});
                trace = course.trace();
            }
        }
        QCOMPARE(jobs, 6 * 6);
        QCOMPARE(tableOf(*run), tableOf(solve(scenario)));
    }

    void anEditRetrainsOnlyWhatItChanges() {
        const Run first = solve(trainingOf({"run.rounds=8"}), {}, nullptr, {.forPictures = true});
        const Run second = solve(trainingOf({"run.rounds=8", "training.gamma=3"}), {}, &first, {.forPictures = true});
        const Run third =
            solve(trainingOf({"run.rounds=8", "training.attack_radius=2"}), {}, &second, {.forPictures = true});
        QVERIFY(second.traces[0].path != first.traces[0].path &&
                second.companion->traces[0].path == first.companion->traces[0].path);
        QVERIFY(trainingIn(*third.traces[0].path).rounds == trainingIn(*first.traces[0].path).rounds);
        QVERIFY(totalOf("attacked_accuracy", third, 0) < 0.2 && totalOf("attacked_accuracy", first, 0) > 0.5);
    }

    void aDivergedLearnerStopsAndTheOthersGoOn() {
        const Run run = solve(trainingOf({"learner=[{eta_x=1e30}, {}]", "run.rounds=5"}));
        QVERIFY(run.traces[0].path->diverged() && std::isnan(totalOf("test_accuracy", run, 0)) && !run.isGrowing());
        QCOMPARE(run.traces[1].path->rounds(), 5);
        CHECK_MENTIONS(textsOf(warningsOf(run)).at(0), "diverged in round 1", "smaller steps");
    }

    void theTablesHaveAccuracyAndNoRegret() {
        const Run run = simulate(trainingOf({"run.rounds=3"}));
        std::ostringstream rounds;
        std::ostringstream steps;
        writeRoundsCsv(run, rounds);
        writeStepsCsv(run, steps);
        const Row row = rowsOf(rounds.str()).at(2);
        for (const char* column : {"x1", "phi", "grad_phi_sq", "regret", "v_x", "v_y", "regret_bound"})
            QCOMPARE(row.at(column), "");
        QVERIFY(std::stod(row.at("accuracy")) > 0.5 && std::stod(row.at("r_avg")) > 0 && std::stod(row.at("loss")) > 0);
        CHECK_NEAR(std::stod(row.at("threshold")), 0.04 / 200, 1e-12, 0);
        QCOMPARE(std::ssize(rowsOf(steps.str())), run.traces[0].path->iterations);
        CHECK_MENTIONS(summaryJson(run), "\"test_accuracy\": 0.", "\"attacked_accuracy\": 0.", "\"regret\": null",
                       "\"kappa\": null");
    }
};

QTEST_GUILESS_MAIN(TrainingTest)
#include "training_test.moc"
