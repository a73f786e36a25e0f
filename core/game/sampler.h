#pragma once

#include <algorithm>
#include <memory>
#include <span>

#include "core/game/game.h"
#include "core/tape/batch_runner.h"
#include "core/tape/point_runner.h"

namespace sodalab {

/// Evaluates one of a game's single-pass programs at up to batchSize points, vectorised whichever way fills the lanes.
/// One for each thread.
class Sampler {
public:
    Sampler(const Game& game, Game::Program program, WindowTables tables)
        : tape_(game.tape(program)), tables_(std::move(tables)) {}

    void place(int t, std::span<const Vec2> x);
    /// One y for each placed x.
    void run(std::span<const Vec2> y);
    /// The same y for all.
    void run(const Vec2& y);

    /// Good until the next `place`.
    Lanes lanes(std::size_t index) const {
        return count_ == 1 ? Lanes{&point_->output(0, index), 0} : batch_->output(0, index);
    }
    double output(std::size_t index, std::size_t lane) const { return lanes(index)[lane]; }
    Vec2 pair(std::size_t index, std::size_t lane) const { return {output(index, lane), output(index + 1, lane)}; }

private:
    const Tape& tape_;
    WindowTables tables_;
    std::unique_ptr<PointRunner> point_;
    std::unique_ptr<BatchRunner> batch_;
    Vec2 x_{};
    std::size_t count_ = 0;
};

/// Calls work(first, count) for batches that cover `total` points.
template <class Work>
void inBatches(std::size_t total, Work work) {
    for (std::size_t first = 0; first < total; first += batchSize) work(first, std::min(batchSize, total - first));
}

}  // namespace sodalab
