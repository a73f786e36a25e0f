#pragma once

#include "core/tape/array_program.h"

namespace sodalab {

/// Runs an ArrayProgram through one window. A step is run again only if what it depends on has changed, so all passes
/// at one x share its products. One for each thread.
class ArrayRunner {
public:
    ArrayRunner(const ArrayProgram& program, WindowTables tables);
    ArrayRunner(const ArrayRunner&) = delete;  // it points into its own memory

    void setRound(int t);
    void setX(std::span<const double> x) { set(0, depends::onX, x); }
    void setY(std::span<const double> y) { set(1, depends::onY, y); }
    void setDirection(std::span<const double> direction) { set(2, depends::onDirection, direction); }
    /// Throws Cancelled.
    void run(std::size_t pass);
    /// Good until the next change.
    std::span<const double> output(std::size_t pass, std::size_t index) const;

private:
    struct Placed {
        const ArrayProgram::Step* step;
        double* out;
        std::array<const double*, 3> in;
        std::uint64_t ranAt = 0;
    };

    const double* at(ArrayProgram::Slot slot) const;
    void set(std::size_t input, unsigned bit, std::span<const double> values);
    void touch(unsigned bit);
    bool isStale(std::size_t step) const { return placed_[step].ranAt < changedAt_[placed_[step].step->changes]; }
    void runStale(const std::vector<std::size_t>& steps);
    void runBody(const ArrayProgram::Pass& pass, std::size_t row, std::size_t count);
    void runWindow(const ArrayProgram::Pass& pass);

    const ArrayProgram& program_;
    WindowTables tables_;
    AlignedNumbers memory_;
    std::vector<Placed> placed_;
    int round_ = 1;
    std::uint64_t clock_ = 1;
    std::array<std::uint64_t, 2 * ArrayProgram::onWindow> changedAt_{};  // for each value of Step::changes
};

}  // namespace sodalab
