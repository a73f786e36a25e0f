#include "core/tape/array_runner.h"

#include <cstring>
#include <numeric>

#include "core/support/error.h"
#include "core/tape/registers.h"

namespace sodalab {

ArrayRunner::ArrayRunner(const ArrayProgram& program, WindowTables tables)
    : program_(program), tables_(std::move(tables)), memory_(program.memorySize()) {
    placed_.reserve(program.steps().size());
    for (const ArrayProgram::Step& step : program.steps()) {
        placed_.push_back({&step,
                           step.out.isConstant ? nullptr : memory_.data() + step.out.offset,
                           {at(step.in[0]), at(step.in[1]), at(step.in[2])}});
    }
    changedAt_.fill(clock_);
}

const double* ArrayRunner::at(ArrayProgram::Slot slot) const {
    return (slot.isConstant ? program_.constants() : memory_.data()) + slot.offset;
}

void ArrayRunner::touch(unsigned bit) {
    ++clock_;
    for (unsigned changes = bit; changes < changedAt_.size(); changes = (changes + 1) | bit)
        changedAt_[changes] = clock_;
}

void ArrayRunner::setRound(int t) {
    if (std::exchange(round_, t) != t) touch(ArrayProgram::onWindow);
}

void ArrayRunner::set(std::size_t input, unsigned bit, std::span<const double> values) {
    double* place = memory_.data() + program_.inputs()[input];
    if (values.empty() || std::memcmp(place, values.data(), values.size_bytes()) == 0) return;
    std::ranges::copy(values, place);
    touch(bit);
}

void ArrayRunner::runStale(const std::vector<std::size_t>& steps) {
    for (const std::size_t index : steps) {
        if (!isStale(index)) continue;
        auto& [step, out, in, ranAt] = placed_[index];
        ranAt = clock_;
        if (step->series < 0) {
            step->run(out, in[0], in[1], in[2]);
        } else {
            const std::size_t size = step->operation.shape.size();
            std::copy_n(&(*tables_.means)[step->series][(round_ - 1) * size], size, out);
        }
    }
}

/// Adds so many rounds from this row on to the means.
void ArrayRunner::runBody(const ArrayProgram::Pass& pass, std::size_t row, std::size_t count) {
    for (const std::size_t index : pass.body) {
        const auto& [step, out, in, ranAt] = placed_[index];
        const std::size_t size = step->operation.shape.size();
        if (step->series >= 0) {
            std::copy_n(&(*tables_.series)[step->series][row * size], size * count, out);
        } else if (count > 1) {
            step->kernel(out, in[0], in[1], in[2], groupsFor(count));
        } else {
            step->run(out, in[0], in[1], in[2]);
        }
    }
    for (const std::size_t index : pass.means) {
        const auto& [step, out, in, ranAt] = placed_[index];
        const std::size_t size = step->operation.shape.size();
        if (size > 1) step->kernel(out, in[0], in[1], in[2], groupsFor(size));
        if (size == 1) *out = std::accumulate(in[0], in[0] + count, *out);
    }
}

void ArrayRunner::runWindow(const ArrayProgram::Pass& pass) {
    const auto entriesOf = [&](std::size_t index) {
        return std::span(placed_[index].out, placed_[index].step->operation.shape.size());
    };
    for (const std::size_t index : pass.means) std::ranges::fill(entriesOf(index), 0);
    const int stride = pass.inLanes ? static_cast<int>(ArrayProgram::lanes) : 1;
    for (int row = std::max(0, round_ - tables_.window); row < round_; row += stride) {
        throwIfCancelled(tables_.stop);
        runBody(pass, row, std::min(stride, round_ - row));
    }
    for (const std::size_t index : pass.means) {
        for (double& entry : entriesOf(index)) entry /= tables_.window;
        placed_[index].ranAt = clock_;
    }
}

void ArrayRunner::run(std::size_t pass) {
    throwIfCancelled(tables_.stop);
    const ArrayProgram::Pass& steps = program_.passes()[pass];
    runStale(steps.before);
    if (std::ranges::any_of(steps.means, [this](std::size_t step) { return isStale(step); })) runWindow(steps);
    runStale(steps.after);
}

std::span<const double> ArrayRunner::output(std::size_t pass, std::size_t index) const {
    const auto& [slot, size] = program_.passes()[pass].outputs[index];
    return {at(slot), size};
}

}  // namespace sodalab
