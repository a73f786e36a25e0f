#include "core/metrics/variation.h"

#include "core/metrics/best_response.h"
#include "core/solver/peaks.h"

namespace sodalab {
namespace {

constexpr std::array sides = {&Variation::x, &Variation::y};

/// The expressions under the two suprema, at given points.
class Integrand {
public:
    Integrand(const WindowedGame& game, YSearch search, const Job& job)
        : responder(game, search, job),
          window_(game.window()),
          hasAdversary_(game.game().hasAdversary()),
          gradient_(game.game(), Game::Program::Gradient, game.game().singleRounds()),
          leaving_(game.game(), Game::Program::Gradient, game.game().singleRounds()) {}

    /// y*_{t−1}, where round t needs it.
    std::vector<Vec2> earlierResponse(int t, std::span<const Vec2> x) {
        return t > window_ ? responder.respond(t - 1, x) : std::vector<Vec2>();
    }

    std::vector<Variation> at(int t, std::span<const Vec2> x) {
        return at(t, x, responder.respond(t, x), earlierResponse(t, x));
    }

    std::vector<Variation> at(int t, std::span<const Vec2> x, std::span<const Vec2> now, std::span<const Vec2> before) {
        std::vector<Variation> terms(x.size());
        inBatches(x.size(), [&](std::size_t first, std::size_t count) {
            const auto addSide = [&](double Variation::*side, std::size_t output) {
                constexpr static double zero = 0;  // f_{t−w} while t ≤ w
                const auto old = [&](std::size_t index) {
                    return t > window_ ? leaving_.lanes(index) : Lanes{&zero, 0};
                };
                const std::array slopes = {gradient_.lanes(output), gradient_.lanes(output + 1), old(output),
                                           old(output + 1)};
                for (std::size_t lane = 0; lane < count; ++lane) {
                    terms[first + lane].*side =
                        squaredNorm({slopes[0][lane] - slopes[2][lane], slopes[1][lane] - slopes[3][lane]});
                }
            };
            gradient_.place(t, x.subspan(first, count));
            gradient_.run(now.subspan(first, count));
            if (t > window_) {
                leaving_.place(t - window_, x.subspan(first, count));
                leaving_.run(now.subspan(first, count));
            }
            addSide(&Variation::x, 0);
            if (t > window_ && hasAdversary_) leaving_.run(before.subspan(first, count));
            addSide(&Variation::y, 2);
        });
        return terms;
    }

    BestResponder responder;

private:
    int window_;
    bool hasAdversary_;
    Sampler gradient_;
    Sampler leaving_;  // f_{t−w}
};

struct Peak {
    double Variation::*side;
    Vec2 x;
    double value;
};

/// The larger of two terms. One that is not finite lies outside f's domain and is passed over.
double larger(double a, double b) {
    return std::isfinite(b) && !(a >= b) ? b : a;
}

class SupremumSearch {
public:
    SupremumSearch(const WindowedGame& game, YSearch search, Effort effort, const Job& job)
        : range_(game.game().xRange()),
          onLine_(range_.size() == 1),
          refined_(effort == Effort::Refined),
          side_(onLine_ ? (refined_ ? 128 : 16) : (refined_ ? 24 : 8)),
          grid_(gridOver(range_, side_)),
          integrand_(game, search, job) {}

    /// Rounds are asked for in order, so the last round's responses on the grid serve again.
    Variation next(int t) {
        const std::vector<Vec2> before =
            responses_.empty() ? integrand_.earlierResponse(t, grid_) : std::move(responses_);
        responses_ = integrand_.responder.respond(t, grid_);
        const std::vector<Variation> terms = integrand_.at(t, grid_, responses_, before);

        std::vector<Peak> peaks;
        std::vector<double> values(terms.size());
        for (const auto side : sides) {
            std::ranges::transform(terms, values.begin(),
                                   [&](const Variation& term) { return larger(undefined, term.*side); });
            for (const std::size_t i : highestPeaks(values, static_cast<std::size_t>(side_), 2)) {
                peaks.push_back({side, grid_[i], values[i]});
            }
        }
        if (refined_ && !peaks.empty()) zoom(t, peaks);
        Variation supremum{undefined, undefined};
        for (const Peak& peak : peaks) supremum.*peak.side = larger(supremum.*peak.side, peak.value);
        return supremum;
    }

private:
    /// Tries eight points around each peak, moves to the best, and looks closer.
    void zoom(int t, std::vector<Peak>& peaks) {
        using Pattern = std::array<Vec2, 8>;
        constexpr Pattern alongLine = {{{-4, 0}, {-3, 0}, {-2, 0}, {-1, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}}};
        constexpr Pattern ring = {{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};
        const Pattern& pattern = onLine_ ? alongLine : ring;
        double share = 1.0 / (side_ - 1);
        for (int level = 0; level < (onLine_ ? 3 : 7); ++level) {
            share /= onLine_ ? 5 : 1.8;
            std::vector<Vec2> x;
            x.reserve(peaks.size() * pattern.size());
            for (const Peak& peak : peaks) {
                for (const Vec2& offset : pattern) {
                    x.push_back(clampTo(range_, {peak.x[0] + offset[0] * share * range_.front().width(),
                                                 peak.x[1] + offset[1] * share * range_.back().width()}));
                }
            }
            const std::vector<Variation> terms = integrand_.at(t, x);
            for (std::size_t i = 0; i < x.size(); ++i) {
                Peak& peak = peaks[i / pattern.size()];
                const double value = larger(peak.value, terms[i].*peak.side);
                if (value > peak.value) peak = {peak.side, x[i], value};
            }
        }
    }

    const Box& range_;
    bool onLine_;
    bool refined_;
    int side_;
    std::vector<Vec2> grid_;
    Integrand integrand_;
    std::vector<Vec2> responses_;
};

}  // namespace

std::vector<Variation> variationOverRange(const WindowedGame& game, YSearch search, Effort effort, const Job& job) {
    const int rounds = game.game().rounds();
    std::vector<Variation> terms = tableOf<Variation>(static_cast<std::size_t>(rounds), job);
    // In a static game, the first w rounds all compare the same f with zero, and nothing varies after them.
    const int varying = game.game().isStatic() ? 1 : rounds;
    job.begin("measuring the variation", varying);
    parallelRanges(varying, std::clamp(varying / 32, 16, 256), job, [&](int first, int last) {
        SupremumSearch supremum(game, search, effort, job);
        for (int row = first; row <= last; ++row) {
            terms[static_cast<std::size_t>(row)] = supremum.next(row + 1);
            job.advance();
        }
    });
    if (game.game().isStatic()) std::fill_n(terms.begin(), std::min(rounds, game.window()), terms.front());
    return terms;
}

std::vector<Variation> variationWithPlayed(const WindowedGame& game, YSearch search,
                                           std::span<const Variation> overRange, std::span<const Vec2> played,
                                           const Job& job) {
    std::vector<Variation> terms = tableOf<Variation>(played.size(), job);
    parallelRanges(static_cast<int>(played.size()), 256, job, [&](int first, int last) {
        Integrand integrand(game, search, job);
        for (int t = first + 1; t <= last + 1; ++t) {
            const auto row = static_cast<std::size_t>(t - 1);
            const Variation here = integrand.at(t, played.subspan(row, 1)).front();
            terms[row] = {larger(overRange[row].x, here.x), larger(overRange[row].y, here.y)};
            job.advance(0);
        }
    });
    return terms;
}

}  // namespace sodalab
