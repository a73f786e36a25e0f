#pragma once

#include <array>
#include <memory>
#include <string>

#include "core/formula/formula.h"
#include "core/game/set.h"
#include "core/support/parallel.h"
#include "core/tape/series_table.h"
#include "core/tape/tape.h"

namespace sodalab {

/// A game in the plane: f_1…f_T with no array and up to two dimensions a side, compiled with its exact derivatives.
/// Immutable, so threads share it.
class Game {
public:
    /// The tapes, each with its passes and their outputs. x and y always count two coordinates here.
    enum class Program : std::uint8_t {
        Learner,    // pass 0: ∇_y F. Pass 1: ∇_x F, ∇_y F, and F if it may be undefined (else 0)
        Value,      // F
        Gradient,   // ∇_x F, ∇_y F
        Ascent,     // F (on a line, only as in Learner), ∇_y F, then the yy second derivatives 11, 12, 22
        Envelope,   // F, ∇_x F
        Curvature,  // F, then the upper triangle of the Hessian in (x1, x2, y1, y2), row by row
    };

    Game(Formula formula, Box xRange, Set ySet, int rounds, std::uint64_t seed, const Job& job = {});

    const Formula& formula() const { return formula_; }
    const Box& xRange() const { return xRange_; }
    const Set& ySet() const { return ySet_; }
    int xDimensions() const { return static_cast<int>(xRange_.size()); }
    int yDimensions() const { return ySet_.dimensions(); }
    bool hasAdversary() const { return yDimensions() > 0; }
    int rounds() const { return rounds_; }

    /// As it is written, whatever its parameters' values.
    bool changesWithRound() const { return formula_.dependsOnRound(); }
    /// Whether all f_t are the same function.
    bool isStatic() const { return isStatic_; }
    bool hasKinksInY() const { return hasKinksInY_; }
    bool isQuadraticInY() const { return isQuadraticInY_; }

    const Tape& tape(Program program) const { return tapes_[static_cast<std::size_t>(program)]; }
    const SeriesTable& series() const { return series_; }
    /// For evaluating f_t itself.
    WindowTables singleRounds() const { return {&series_, &series_, 1}; }

    /// Why f_t or its gradient has no value at the point, such as "log(-1) is undefined"; "" if both have one.
    std::string whyUndefined(int t, std::span<const double> x, std::span<const double> y) const;

private:
    Formula formula_;
    Box xRange_;
    Set ySet_;
    int rounds_;
    std::uint64_t seed_;
    std::array<NodeId, 4> gradient_{};
    bool isStatic_ = false;
    bool hasKinksInY_ = false;
    bool isQuadraticInY_ = false;
    std::vector<Tape> tapes_;
    SeriesTable series_;
};

/// A game seen through a window of w rounds: F_{t,w}. With w = 1 it is f_t itself.
class WindowedGame {
public:
    WindowedGame(std::shared_ptr<const Game> game, int window, const Job& job = {});

    const Game& game() const { return *game_; }
    int window() const { return window_; }
    WindowTables tables(const Job& job = {}) const {
        return {&game_->series(), window_ == 1 ? &game_->series() : &means_, window_, job.stop};
    }

private:
    std::shared_ptr<const Game> game_;
    int window_;
    SeriesTable means_;
};

}  // namespace sodalab
