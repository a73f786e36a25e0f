#pragma once

#include "core/solver/dense.h"
#include "core/tape/array_runner.h"
#include "core/vector/vector_game.h"

namespace sodalab {

/// F and its derivatives at one point of a vector game. One for each thread.
class Probe {
public:
    Probe(const VectorGame& game, WindowTables tables) : game_(game), runner_(game.program(), std::move(tables)) {}
    explicit Probe(const VectorWindow& window, const Job& job = {}) : Probe(window.game(), window.tables(job)) {}

    const VectorGame& game() const { return game_; }
    void setRound(int t) { runner_.setRound(t); }
    void setX(const Coordinates& x) { runner_.setX(entriesOf(x)); }
    void setY(const Coordinates& y) { runner_.setY(entriesOf(y)); }
    void place(int t, const Coordinates& x, const Coordinates& y) {
        setRound(t);
        setX(x);
        setY(y);
    }

    double value() { return output(VectorGame::Value, 0)[0]; }
    /// Each is good until the next call.
    Eigen::Map<const Coordinates> slopeX() { return output(VectorGame::SlopeX, 0); }
    Eigen::Map<const Coordinates> slopeY() { return {output(VectorGame::SlopeY, 0).data(), game_.ySet().dimensions()}; }
    Eigen::Map<const Coordinates> output(VectorGame::Pass pass, std::size_t index) {
        runner_.run(pass);
        return asCoordinates(runner_.output(pass, index));
    }
    /// Both slopes in one pass. That in x is undefined wherever F is.
    void slopes(Coordinates& inX, Coordinates& inY);
    /// Over the coordinates of x and then of y.
    Matrix hessian();

private:
    const VectorGame& game_;
    ArrayRunner runner_;
};

}  // namespace sodalab
