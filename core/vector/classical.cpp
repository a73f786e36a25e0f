#include "core/vector/classical.h"

#include <fmt/core.h>

#include "core/formula/algebra.h"
#include "core/support/error.h"
#include "core/vector/game_value.h"

namespace sodalab {
namespace {

constexpr int roundsInTask = 16;
constexpr double mostRoundsSummedAnew = 5000;

/// A sum that the window mean cannot be pushed into costs t terms in round t. Only every so many rounds are then
/// measured, to keep the work of a long run to that of 5,000 rounds.
int strideFor(const VectorGame& game, Depth depth) {
    if (depth == Depth::Totals) return game.rounds();
    const bool loops = !game.program().passes()[VectorGame::Value].means.empty();
    return loops ? static_cast<int>(std::ceil(std::pow(game.rounds() / mostRoundsSummedAnew, 2))) : 1;
}

/// Gives `work` every stride-th round and the last, a few at a time.
void forRounds(int rounds, int stride, const Job& job, const std::function<void(std::span<const int>)>& work) {
    std::vector<int> chosen;
    for (int t = stride; t < rounds; t += stride) chosen.push_back(t);
    chosen.push_back(rounds);
    job.begin("measuring the classical regrets", std::ssize(chosen));
    parallelRanges(static_cast<int>(chosen.size()), roundsInTask, job, [&](int first, int last) {
        work(std::span(chosen).subspan(first, last - first + 1));
        job.advance(last - first + 1);
    });
}

/// The formula in which one player's points are those that it played: a function of the other alone.
Formula withPlayed(Formula formula, Op player, const Points& points, int rounds) {
    Graph& graph = formula.graph;
    std::vector<NodeId> result(graph.size());
    for (const NodeId id : graph.reachableFrom(formula.root)) {
        const Node node = graph[id];
        const auto [a, b, c] = node.operands;
        result[id] = node.inputs().empty() ? id : remade(graph, node, {result[a], result[b], result[c]});
        if (node.op != player) continue;
        auto column = std::make_shared<std::vector<double>>();
        for (int row = 0; row < rounds; ++row) {
            for (int k = 0; k < node.shape.rows; ++k)
                column->push_back(points.coordinate(row, static_cast<int>(node.index()) + k));
        }
        result[id] = graph.leaf(Op::Source, formula.sources.size(), node.shape);
        formula.sources.push_back({Source::Kind::Data, 0, std::move(column)});
    }
    formula.root = result[formula.root];
    return formula;
}

double sureValueOf(const Low& low) {
    return low.isSure ? low.value : undefined;
}

void addGaps(std::span<Classical> rows, const VectorGame& game, const Opponents& opponents, const Points& x,
             const Points& y, int stride, const Job& job) {
    forRounds(static_cast<int>(rows.size()), stride, job, [&](std::span<const int> rounds) {
        Probe probe(game, game.singleRounds(job));
        Reply ofX(probe, Side::X, opponents.xSet, opponents.inX, Minimiser::Care::Full);
        Reply ofY(probe, Side::Y, opponents.ySet, opponents.inY, Minimiser::Care::Full);
        for (const int t : rounds) {
            const Coordinates xPlayed = asCoordinates(x.whole(t - 1));
            const Coordinates yPlayed = asCoordinates(y.whole(t - 1));
            probe.setRound(t);
            const double highest = sureValueOf(ofY.to(xPlayed, &yPlayed));
            rows[t - 1].dualityGap = highest - sureValueOf(ofX.to(yPlayed, &xPlayed));
        }
    });
}

/// The best that one fixed point would have done against the other player's points. `game` has those built in.
std::vector<double> bestInHindsight(const std::shared_ptr<const VectorGame>& game, Side side,
                                    const Opponents& opponents, int stride, const Job& job) {
    const int last = game->rounds();
    const VectorWindow sums(game, last, job);
    std::vector<double> best(last, undefined);
    forRounds(last, stride, job, [&](std::span<const int> rounds) {
        Probe probe(sums, job);
        Reply reply(probe, side, side == Side::X ? opponents.xSet : opponents.ySet,
                    side == Side::X ? opponents.inX : opponents.inY, Minimiser::Care::Full);
        Low low;
        for (const int t : rounds) {
            probe.setRound(t);
            low = reply.to({}, t == rounds.front() ? nullptr : &low.point);
            best[t - 1] = last * sureValueOf(low);
        }
    });
    return best;
}

std::string whyCellsAreEmpty(std::span<const Classical> rows, Depth depth, int stride) {
    for (std::size_t t = stride; t < rows.size() + stride; t += stride) {
        const Classical& row = rows[std::min(t, rows.size()) - 1];
        const double rest = depth == Depth::Gap ? 0 : row.regretX + row.regretY + row.neRegret + row.dynamicNeRegret;
        if (std::isfinite(row.dualityGap + rest)) continue;
        return fmt::format(
            "in round {}, the solver could not reach a minimum or a maximum of f, as happens where f has "
            "corners or no finite value",
            std::min(t, rows.size()));
    }
    if (stride == 1 || depth == Depth::Totals) return "";
    return fmt::format(
        "the sums of this f must be made anew in each round, so they are measured only every {} rounds; "
        "for all, use at most 5,000 rounds",
        stride);
}

}  // namespace

Referee::Referee(std::shared_ptr<const Formula> formula, Survey survey, Set xSet, Set ySet, int rounds,
                 std::uint64_t seed)
    : formula_(std::move(formula)),
      survey_(std::move(survey)),
      xSet_(std::move(xSet)),
      ySet_(std::move(ySet)),
      rounds_(rounds),
      seed_(seed) {}

std::string Referee::whyNot() const {
    const Opponents opponents(Form(*formula_), survey_, xSet_, ySet_);
    const bool inX = Minimiser::isGlobal(xSet_, opponents.inX);
    if (!inX || !Minimiser::isGlobal(ySet_, opponents.inY)) {
        return fmt::format(
            "f is not {}, and no search can cover {} dimensions. The local regret needs no global optimum, "
            "which is why the paper uses it",
            inX ? "concave in y" : "convex in x", (inX ? ySet_ : xSet_).dimensions());
    }
    if (survey_.undefinedAt.empty() || (isConvex(opponents.inX) && isConvex(opponents.inY))) return "";
    return "f is undefined or unbounded in part of its ranges, so it may have no minimum or maximum there";
}

std::shared_ptr<const VectorGame> Referee::game(const Job& job) const {
    if (const std::scoped_lock lock(mutex_); game_) return game_;
    auto made =
        std::make_shared<const VectorGame>(*formula_, xSet_, ySet_, rounds_, seed_, Form(*formula_).degree <= 2, job);
    const std::scoped_lock lock(mutex_);
    return game_ = std::move(made);
}

std::shared_ptr<const Referee::Values> Referee::values(Depth depth, const Job& job) const {
    if (const std::scoped_lock lock(mutex_); values_ && covers(values_->depth, depth)) return values_;
    const auto whole = game(job);
    const Opponents opponents(whole->form(), survey_, xSet_, ySet_);
    const auto valuesThrough = [&](int window, int stride) {
        const VectorWindow through(whole, window, job);
        std::vector<double> found(rounds_, undefined);
        forRounds(rounds_, stride, job, [&](std::span<const int> rounds) {
            GameValue value(through, opponents, job);
            for (const int t : rounds) found[t - 1] = window * value.at(t);
        });
        return found;
    };
    Values found{{}, {}, depth};
    if (whole->form().changesWithRound) {
        found = {valuesThrough(1, 1), valuesThrough(rounds_, strideFor(*whole, depth)), depth};
    } else {
        found.single.assign(rounds_, valuesThrough(1, rounds_).back());
        for (int t = 1; t <= rounds_; ++t) found.summed.push_back(t * found.single.front());
    }
    const std::scoped_lock lock(mutex_);
    return values_ = std::make_shared<const Values>(std::move(found));
}

ClassicalTrace Referee::measure(const Points& x, const Points& y, std::span<const Score> scores, Depth depth,
                                const Job& job) const {
    const auto played = static_cast<int>(scores.size());
    ClassicalTrace trace{std::vector<Classical>(played), depth, whyNot()};
    if (!trace.whyEmpty.empty() || played == 0) return trace;
    try {
        const auto whole = game(job);
        const Opponents opponents(whole->form(), survey_, xSet_, ySet_);
        addGaps(trace.rounds, *whole, opponents, x, y, depth == Depth::Totals ? played : 1, job);
        int stride = 1;
        if (depth != Depth::Gap) {
            const auto against = [&](Op player, const Points& points) {
                return std::make_shared<const VectorGame>(withPlayed(*formula_, player, points, played), xSet_, ySet_,
                                                          played, seed_, false, job);
            };
            const std::array games = {against(Op::Y, y), against(Op::X, x)};
            stride = std::max({strideFor(*games[0], depth), strideFor(*games[1], depth), strideFor(*whole, depth)});
            stride = (stride - 1) / strideFor(*whole, depth) * strideFor(*whole, depth) + strideFor(*whole, depth);
            const std::vector<double> least = bestInHindsight(games[0], Side::X, opponents, stride, job);
            const std::vector<double> most = bestInHindsight(games[1], Side::Y, opponents, stride, job);
            const auto known = values(depth, job);
            double loss = 0;
            double ofValues = 0;
            for (int row = 0; row < played; ++row) {
                loss += scores[row].loss;
                ofValues += known->single[row];
                trace.rounds[row] = {trace.rounds[row].dualityGap, loss - least[row], most[row] - loss,
                                     std::abs(loss - known->summed[row]), std::abs(loss - ofValues)};
            }
        }
        // The last round of a learner that diverged has no measures (ruling 12).
        const std::size_t sound =
            played == rounds_ && std::isfinite(scores.back().regret) ? played : (played - 1) / stride * stride;
        trace.whyEmpty = whyCellsAreEmpty(std::span(trace.rounds).first(sound), depth, stride);
    } catch (const InputError& error) {
        trace.whyEmpty = "f is too large for them: " + error.problem();
    }
    return trace;
}

}  // namespace sodalab
