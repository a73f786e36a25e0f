#pragma once

#include <memory>

#include "core/game/set.h"
#include "core/tape/array_program.h"
#include "core/vector/form.h"

namespace sodalab {

/// A formula game f_1…f_T of any size, compiled with its exact derivatives. Immutable, so threads share it.
class VectorGame {
public:
    enum Pass : std::uint8_t {
        Value,
        SlopeX,
        SlopeY,
        Learner,    // ∇_x F, ∇_y F, and F if it may be undefined (else 0)
        Curvature,  // the Hessian times the direction: its rows in x, and those in y
        Corners,    // the derivative of F in each of corners()
    };
    /// An abs, a norm, a max or a min that depends on the point.
    struct Corner {
        bool pointsDown;
        unsigned dependence;
    };

    /// Without `forSurvey` it lacks the last two passes. Throws InputError.
    VectorGame(Formula formula, Set xSet, Set ySet, int rounds, std::uint64_t seed, bool forSurvey,
               const Job& job = {});

    const Formula& formula() const { return formula_; }
    const Form& form() const { return form_; }
    const Set& xSet() const { return xSet_; }
    const Set& ySet() const { return ySet_; }
    int rounds() const { return rounds_; }
    const ArrayProgram& program() const { return *program_; }
    /// For evaluating f_t itself.
    WindowTables singleRounds(const Job& job) const { return {&program_->series(), &program_->series(), 1, job.stop}; }

    bool hessianChangesWithRound() const { return hessianChanges_; }
    const std::vector<Corner>& corners() const { return corners_; }
    /// The bits of `depends` that some step or choice moves with.
    unsigned jumpsWith() const { return jumpsWith_; }
    std::string whyUndefined(int t, std::span<const double> x, std::span<const double> y) const;

private:
    Formula formula_;
    Form form_;
    Set xSet_;
    Set ySet_;
    int rounds_;
    std::uint64_t seed_;
    std::array<NodeId, 2> gradient_{};
    bool hessianChanges_ = false;
    std::vector<Corner> corners_;
    unsigned jumpsWith_ = 0;
    std::optional<ArrayProgram> program_;
};

/// A vector game seen through a window of w rounds: F_{t,w}.
class VectorWindow {
public:
    VectorWindow(std::shared_ptr<const VectorGame> game, int window, const Job& job = {})
        : game_(std::move(game)),
          window_(window),
          means_(window == 1 ? SeriesTable() : game_->program().meansOver(window, job)) {}

    const VectorGame& game() const { return *game_; }
    int window() const { return window_; }
    WindowTables tables(const Job& job = {}) const {
        return window_ == 1 ? game_->singleRounds(job)
                            : WindowTables{&game_->program().series(), &means_, window_, job.stop};
    }

private:
    std::shared_ptr<const VectorGame> game_;
    int window_;
    SeriesTable means_;
};

}  // namespace sodalab
