#include "core/metrics/scores.h"

#include "core/metrics/envelope_probe.h"

namespace sodalab {

std::vector<Score> scoreRounds(const WindowedGame& game, YSearch search, SlopeMeasure measure, std::span<const Vec2> x,
                               std::span<const Vec2> y, const Job& job) {
    std::vector<Score> scores = tableOf<Score>(x.size(), job);
    parallelRanges(static_cast<int>(x.size()), 256, job, [&](int first, int last) {
        EnvelopeProbe probe(game, search, job);
        Sampler envelope(game.game(), Game::Program::Envelope, game.tables(job));
        Sampler loss(game.game(), Game::Program::Value, game.game().singleRounds());
        for (int t = first + 1; t <= last + 1; ++t) {
            const auto row = static_cast<std::size_t>(t - 1);
            const auto played = x.subspan(row, 1);
            Score& score = scores[row];
            loss.place(t, played);
            loss.run(y[row]);
            score.loss = loss.output(0, 0);

            envelope.place(t, played);
            envelope.run(y[row]);
            score.rAvg = std::isfinite(envelope.output(0, 0)) ? measure(x[row], envelope.pair(1, 0)) : undefined;

            const EnvelopePoint point = probe.at(t, x[row]);
            score.bestResponse = point.response;
            score.phi = point.value;
            score.gradPhiSquared = measure(x[row], point.slope);
            job.advance();
        }
    });
    accumulate(scores);
    return scores;
}

void accumulate(std::span<Score> scores) {
    double regret = 0;
    double proxy = 0;
    double rounds = 0;
    for (Score& score : scores) {
        score.regret = regret += score.gradPhiSquared;
        proxy += score.rAvg;
        score.rAvg = proxy / ++rounds;
    }
}

}  // namespace sodalab
