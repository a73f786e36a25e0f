#include "core/run/trainer.h"

#include "core/learner/learner.h"
#include "core/run/training_trace.h"
#include "core/training/training_oracle.h"

namespace sodalab {

struct Checkpoint {
    TrainingOracle::Point point;
    TrainingOracle::Point memory;
    std::vector<int> held;
    double sumOfSquares = 0;  // behind R_avg
    double rightAnswers = 0;
};

namespace {

std::span<const float> spanOf(const Eigen::VectorXf& vector) {
    return {vector.data(), static_cast<std::size_t>(vector.size())};
}

}  // namespace

/// The learner with its oracle.
class Trainer::Player {
public:
    Player(const LearnerPlan& plan, const Checkpoint* from, const Job& job)
        : game_(*plan.training),
          window_(plan.options.window),
          crew_(game_.network, job),
          oracle_(game_, {window_, plan.minibatch, plan.movesAtOnce()}, job),
          learner_(plan.algorithm->method, oracle_, plan.options, from != nullptr ? from->point : start()) {
        if (auto* memory = learner_.memory(); memory != nullptr && from != nullptr) *memory = from->memory;
        if (from != nullptr) oracle_.held() = from->held;
    }

    Learner<TrainingOracle>& learner() { return learner_; }
    Marks marksOn(const Batch& batch) { return marksOf(crew_, spanOf(learner_.point().x), batch); }

    /// Returns ‖∇_x F‖² at the point played.
    double beginRound(int t) {
        oracle_.setRound(t);
        if (game_.hasAdversary()) {
            const auto ofRound = [&](auto& y) { return y.segment(oracle_.placeOf(t), oracle_.roundSize()); };
            ofRound(learner_.y()) = ofRound(oracle_.originals());
            if (auto* memory = learner_.memory()) ofRound(memory->y).setZero();
        }
        learner_.beginRound(t);
        if (!oracle_.isNoisy()) return learner_.stopValue().xPart;
        TrainingOracle::Point exact = learner_.point();
        oracle_.gradient(learner_.point(), exact);
        return exact.x.squaredNorm();
    }

    void depict(TrainedRound& round, int t) {
        const Dataset& data = game_.data;
        const TrainingOracle::Point& point = learner_.point();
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
        if (last) return {{learner_.point().x, {}}, {}, {}};
        return {learner_.point(), learner_.memory() != nullptr ? *learner_.memory() : TrainingOracle::Point(),
                oracle_.held()};
    }

private:
    TrainingOracle::Point start() const {
        const std::vector<float> weights = game_.network.initialWeights(game_.task.seed);
        return {Eigen::VectorXf::Map(weights.data(), std::ssize(weights)), Eigen::VectorXf::Zero(oracle_.ySize())};
    }

    const TrainingGame& game_;
    int window_;
    NetworkCrew crew_;
    TrainingOracle oracle_;
    Learner<TrainingOracle> learner_;
};

Trainer::Trainer(LearnerPlan plan, const Trace& from, std::optional<double> attackRadius, Job job)
    : plan_(std::move(plan)), attackRadius_(attackRadius), job_(std::move(job)) {
    path_.window = plan_.options.window;
    if (!from.training) return;
    path_ = *from.path;
    scores_ = *from.scores;
    training_ = *from.training;
    training_.finished = training_.finished && training_.attackRadius == attackRadius;
    if (training_.finished) lastTrace_ = from;
    if (!training_.finished) training_.heldOut = {};
}

Trainer::~Trainer() = default;

void Trainer::playRound() {
    const Checkpoint* before = training_.checkpoint.get();
    std::unique_ptr<Player> player = player_ ? std::move(player_) : std::make_unique<Player>(plan_, before, job_);
    Learner<TrainingOracle>& learner = player->learner();
    const int t = path_.rounds() + 1;
    const Marks marks = player->marksOn(plan_.training->batchOf(t));
    const double squaredSlope = player->beginRound(t);
    auto round = std::make_shared<TrainedRound>();
    round->stopValues.push_back(learner.stopValue().total());
    while (!learner.status()) {
        learner.iterate();
        round->stopValues.push_back(learner.stopValue().total());
    }
    player->depict(*round, t);

    const Status status = *learner.status();
    path_.ends.push_back({learner.stopValue().total(), learner.iterations(), status});
    path_.threshold = learner.threshold();
    path_.cost = learner.cost();
    path_.iterations += learner.iterations();
    path_.gradientCalls += learner.gradientCalls();
    path_.cappedRounds += status == Status::Capped ? 1 : 0;
    if (status == Status::Diverged) path_.whyDiverged = "the weights grew without bound";

    auto after = std::make_shared<Checkpoint>(player->checkpoint(!hasRoundsLeft()));
    after->sumOfSquares = (before != nullptr ? before->sumOfSquares : 0) + squaredSlope;
    const double batch = plan_.training->task.batch;
    after->rightAnswers = (before != nullptr ? before->rightAnswers : 0) + std::round(marks.accuracy * batch);
    scores_.push_back({marks.loss, undefined, undefined, {undefined, undefined}, undefined, after->sumOfSquares / t});
    round->accuracy = marks.accuracy;
    round->averageAccuracy = after->rightAnswers / (batch * t);
    const auto floatsIn = [](const Checkpoint* kept) {
        return kept == nullptr ? 0 : kept->point.x.size() + kept->point.y.size();
    };
    training_.bytes +=
        300 + sizeof(double) * round->stopValues.size() +
        sizeof(float) * (round->weights.size() + round->twins.size() + floatsIn(after.get()) - floatsIn(before));
    training_.rounds.push_back(std::move(round));
    training_.checkpoint = std::move(after);
    lastTrace_ = {};
    if (hasRoundsLeft()) player_ = std::move(player);
}

void Trainer::test() {
    if (!path_.diverged())
        training_.heldOut = testNetwork(*plan_.training, spanOf(training_.checkpoint->point.x), attackRadius_, job_);
    training_.attackRadius = attackRadius_;
    training_.finished = true;
    lastTrace_ = {};
}

Trace Trainer::trace() const {
    if (!lastTrace_.path)
        lastTrace_ = {std::make_shared<const Path>(path_), std::make_shared<const std::vector<Score>>(scores_), nullptr,
                      std::make_shared<const TrainingTrace>(training_)};
    return lastTrace_;
}

bool trainAlike(const LearnerPlan& a, const LearnerPlan& b) {
    LearnerOptions options = a.options;
    if (!a.training->hasAdversary()) options.etaY = b.options.etaY;
    return a.training->task == b.training->task && a.algorithm == b.algorithm && options == b.options &&
           a.minibatch == b.minibatch;
}

}  // namespace sodalab
