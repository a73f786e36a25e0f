#include "core/tape/enclosure_runner.h"

namespace sodalab {
namespace {

Enclosure exactly(double value) {
    return {{value, value}, std::isnan(value) ? Texture::Undefined : Texture::Smooth};
}

}  // namespace

EnclosureRunner::EnclosureRunner(const Tape& tape, WindowTables tables) : tape_(tape), tables_(std::move(tables)) {
    slots_.reserve(tape.initial.size());
    for (const double value : tape.initial) slots_.push_back(exactly(value));
}

void EnclosureRunner::place(int t, const Sides& x) {
    round_ = t;
    load(tape_.tabled, *tables_.means, t - 1);
    for (std::size_t k = 0; k < x.size(); ++k) slots_[Tape::xSlot + k] = {x[k]};
    runStage(tape_.xStage);
}

void EnclosureRunner::run(const Sides& y) {
    for (std::size_t k = 0; k < y.size(); ++k) slots_[Tape::ySlot + k] = {y[k]};
    runStage(tape_.passes[0].stage);
}

void EnclosureRunner::load(const std::vector<Tape::Load>& loads, const SeriesTable& table, int row) {
    for (const auto& [slot, column] : loads) slots_[slot] = exactly(table[column][static_cast<std::size_t>(row)]);
}

void EnclosureRunner::execute(const std::vector<Instruction>& instructions) {
    for (const auto& [op, out, in] : instructions)
        slots_[out] = enclose(op, slots_[in[0]], slots_[in[1]], slots_[in[2]]);
}

void EnclosureRunner::runStage(const Stage& stage) {
    execute(stage.before);
    for (const Instruction& mean : stage.means) slots_[mean.out] = {};
    for (int row = std::max(0, round_ - tables_.window); row < round_ && !stage.means.empty(); ++row) {
        throwIfCancelled(tables_.stop);
        load(tape_.series, *tables_.series, row);
        execute(stage.windowAlone);
        for (const Instruction& mean : stage.means)
            slots_[mean.out] = enclose(Op::Add, slots_[mean.out], slots_[mean.in[0]], {});
    }
    for (const Instruction& mean : stage.means)
        slots_[mean.out] = enclose(Op::Divide, slots_[mean.out], exactly(tables_.window), {});
    execute(stage.after);
}

}  // namespace sodalab
