#include "core/problem/network_player.h"

#include "core/problem/trainee.h"
#include "core/problem/training_notes.h"
#include "core/training/dataset.h"
#include "core/training/evaluation.h"
#include "core/training/training_oracle.h"

namespace sodalab {

struct Checkpoint {
    TrainingOracle::Point point;
    Trainee::Memory memory;
    std::vector<int> held;
    double sumOfSquares = 0;  // behind R_avg
    double rightAnswers = 0;
};

namespace {

std::span<const float> spanOf(const Eigen::VectorXf& vector) {
    return {vector.data(), static_cast<std::size_t>(vector.size())};
}

class NetworkPlayer final : public Player {
public:
    NetworkPlayer(const LearnerPlan& plan, Path& path, const Job& job)
        : game_(*plan.problem->samples()),
          window_(plan.options.window),
          path_(path),
          notes_(path.notes.has_value() ? std::any_cast<TrainingNotes&>(path.notes)
                                        : path.notes.emplace<TrainingNotes>()),
          crew_(game_.network, job),
          oracle_(game_, {.window = window_, .minibatch = plan.minibatch, .needsSlopeY = plan.movesAtOnce()}, job),
          learner_(traineeFor(plan, oracle_, notes_.checkpoint ? notes_.checkpoint->point : start(),
                              notes_.checkpoint ? &notes_.checkpoint->memory : nullptr, job)) {
        path.threshold =
            plan.algorithm->ask([&](auto method) { return plan.options.threshold(method.thresholdDivisor); });
        if (notes_.checkpoint) oracle_.held() = notes_.checkpoint->held;
    }

    RoundEnd playRound(int t) override {
        const Marks marks = marksOn(game_.batchOf(t));
        const double squaredSlope = beginRound(t);
        auto round = std::make_shared<TrainedRound>();
        round->stopValues.push_back(learner_->stopValue().total());
        while (!learner_->status()) {
            learner_->iterate();
            round->stopValues.push_back(learner_->stopValue().total());
        }
        depict(*round, t);

        const Checkpoint none{};
        const Checkpoint& before = notes_.checkpoint ? *notes_.checkpoint : none;
        auto after =
            std::make_shared<Checkpoint>(checkpoint(t == game_.task.rounds || learner_->status() == Status::Diverged));
        const double batch = game_.task.batch;
        after->sumOfSquares = before.sumOfSquares + squaredSlope;
        after->rightAnswers = before.rightAnswers + std::round(marks.accuracy * batch);
        round->accuracy = marks.accuracy;
        round->averageAccuracy = after->rightAnswers / (batch * t);
        round->loss = marks.loss;
        round->rAvg = after->sumOfSquares / t;
        const auto floatsIn = [](const Checkpoint& kept) {
            return kept.point.x.size() + kept.point.y.size() + 2 * std::ssize(kept.memory.ofRule);
        };
        path_.bytes +=
            300 + sizeof(double) * round->stopValues.size() +
            sizeof(float) * (round->weights.size() + round->twins.size() + floatsIn(*after) - floatsIn(before));
        notes_.rounds.push_back(std::move(round));
        path_.calls.push_back(learner_->gradientCalls());
        notes_.checkpoint = std::move(after);
        return {learner_->stopValue().total(), learner_->iterations(), *learner_->status()};
    }

    std::string whyDiverged(int /*t*/) const override {
        const std::string cause = learner_->whyDiverged();
        return cause.empty() ? "the weights grew without bound, or are undefined" : cause;
    }

private:
    Marks marksOn(const Batch& batch) { return marksOf(crew_, spanOf(learner_->point().x), batch); }

    /// Returns ‖∇_x F‖² at the point played.
    double beginRound(int t) {
        oracle_.setRound(t);
        learner_->beginRound(t, path_.iterations);
        if (!oracle_.isNoisy()) return learner_->stopValue().xPart;
        TrainingOracle::Point exact = learner_->point();
        oracle_.gradient(learner_->point(), exact);
        return exact.x.squaredNorm();
    }

    void depict(TrainedRound& round, int t) {
        const Dataset& data = game_.data;
        const TrainingOracle::Point& point = learner_->point();
        if (data.isPlanar()) round.weights.assign(point.x.begin(), point.x.end());
        const auto& y = game_.hasAdversary() ? point.y : oracle_.originals();
        const int oldest = std::max(0, t - window_) + 1;
        const Eigen::Index most = Eigen::Index{twinsKept(data)} * data.size();
        for (int i = oldest; i <= t && std::ssize(round.twins) < most; ++i) {
            const float* first = &y[oracle_.placeOf(i)];
            round.twins.insert(round.twins.end(), first,
                               first + std::min(oracle_.roundSize(), most - std::ssize(round.twins)));
        }
        if (data.imageWidth == 0) return;
        Batch shown = game_.firstInWindow(t, window_, static_cast<int>(round.twins.size()) / data.size());
        round.answers = marksOn(shown).answers;
        shown.points = round.twins;
        round.twinAnswers = marksOn(shown).answers;
    }

    /// After the last round only the weights are of use.
    Checkpoint checkpoint(bool last) {
        if (last) return {{learner_->point().x, {}}, {}, {}};
        return {learner_->point(), learner_->memory(), oracle_.held()};
    }

    TrainingOracle::Point start() const {
        const std::vector<float> weights = game_.network.initialWeights(game_.task.seed);
        return {Eigen::VectorXf::Map(weights.data(), std::ssize(weights)), Eigen::VectorXf::Zero(oracle_.ySize())};
    }

    const TrainingGame& game_;
    int window_;
    Path& path_;
    TrainingNotes& notes_;
    NetworkCrew crew_;
    TrainingOracle oracle_;
    std::unique_ptr<Trainee> learner_;
};

}  // namespace

std::unique_ptr<Player> networkPlayer(const LearnerPlan& plan, Path& path, const Job& job) {
    return std::make_unique<NetworkPlayer>(plan, path, job);
}

std::span<const float> weightsIn(const Path& path) {
    return spanOf(trainingIn(path).checkpoint->point.x);
}

}  // namespace sodalab
