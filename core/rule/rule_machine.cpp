#include "core/rule/rule_machine.h"

#include <fmt/core.h>
#include <cmath>

#include "core/solver/dense.h"
#include "core/support/numbers.h"

namespace sodalab {

RuleMachine::RuleMachine(const RuleProgram& program, RuleOracle& oracle, Options options)
    : program_(program),
      oracle_(oracle),
      options_(std::move(options)),
      memory_(program.memorySize),
      callsOfBlock_(program.blocks.size()) {
    for (const auto& [place, values] : program.constants) std::ranges::copy(values, (*this)[place].begin());
#ifdef SODALAB_NATIVE
    if (const RuleOracle::Line line = oracle.line(); line.runner != nullptr && !options_.watches)
        code_ = emitRule(program, line);
#endif
    if (!code_.blocks.empty()) return;
    for (const RuleBlock& block : program.blocks) {
        auto& pieces = code_.blocks.emplace_back();
        for (const RuleStep& step : block.steps) pieces.push_back({nullptr, &step});
    }
}

void RuleMachine::setRound(int t, unsigned firstDraw) {
    (*this)[Cell::Round] = round_ = t;
    draws_ = firstDraw;
    oracle_.setRound(t);
    for (std::size_t block = 0; block < callsOfBlock_.size(); ++block)
        callsOfBlock_[block] = std::int64_t{std::min(t, options_.window)} * program_.blocks[block].callsOfWindow;
}

void RuleMachine::refuse(const RuleStep& step, const std::string& problem) const {
    const Statement& statement = program_.lines[step.line].statement;
    throw InputError(fmt::format("method.{}.{}, line {}", program_.name, statement.block, statement.line),
                     fmt::format("in round {}, {}", round_, problem));
}

void RuleMachine::interpret(const RuleStep& step) {
    throwIfCancelled(options_.stop);
    double* memory = memory_.data();
    if (step.computation) {
        step.computation->run(memory + step.out.offset, memory + step.in[0].offset, memory + step.in[1].offset,
                              memory + step.in[2].offset);
    } else if (step.kind == RuleStep::Kind::Copy) {
        std::copy_n(memory + step.in[0].offset, step.out.size, memory + step.out.offset);
        return;
    } else {
        step.kind == RuleStep::Kind::Loop ? loop(step) : answer(step);
    }
    if (!options_.watches || firstUndefined != nullptr) return;
    // A loop marks its names as undefined before it runs, and a choice only passes a value on.
    const bool fillsIn =
        step.line >= 0 && step.computation && program_.lines[step.line].statement.kind == Statement::Kind::For;
    if (!fillsIn && !(step.computation && step.computation->operation.op == Op::If) &&
        !(asCoordinates((*this)[step.out]).allFinite() && asCoordinates((*this)[step.second]).allFinite()))
        firstUndefined = &step;
}

void RuleMachine::loop(const RuleStep& step) {
    const double first = (*this)[step.in[0]][0];
    const double last = (*this)[step.in[1]][0];
    if (const std::string fault = faultOfLoop(first, last, passes_); !fault.empty()) refuse(step, fault);
    const double around = std::exchange(passes_, passes_ * (last - first + 1));
    for (auto count = static_cast<std::int64_t>(first); count <= static_cast<std::int64_t>(last); ++count) {
        (*this)[step.out][0] = static_cast<double>(count);
        run(step.body);
        throwIfCancelled(options_.stop);
    }
    passes_ = around;
}

int RuleMachine::roundOf(const RuleStep& step) const {
    const double i = (*this)[step.in[2]][0];
    if (i > round_)
        refuse(step, fmt::format("the gradient of f_{} is asked for, which is still to come; ask for rounds up to t",
                                 roundedText(i, 7)));
    if (i != std::floor(i))
        refuse(step, fmt::format("the gradient of round {} is asked for; make it a whole number, as with floor",
                                 roundedText(i, 7)));
    return static_cast<int>(std::max(i, 0.0));
}

void RuleMachine::answer(const RuleStep& step) {
    RuleMachine& at = *this;
    const std::span<double> out = at[step.out];
    switch (step.ask) {
        case Ask::GradientX: return oracle_.gradient(at[step.in[0]], at[step.in[1]], 0, out, at[step.second]);
        case Ask::OneGradientX:
            for (const Place place : {step.out, step.second}) std::ranges::fill(at[place], 0);
            if (roundOf(step) == 0) return;
            calls += (out.empty() ? 0 : 1) + (step.second.size == 0 ? 0 : 1);
            return oracle_.gradient(at[step.in[0]], at[step.in[1]], roundOf(step), out, at[step.second]);
        case Ask::Noise:
            options_.noise.redraw(round_, static_cast<int>(++draws_));
            for (std::size_t k = 0; k < out.size(); ++k) out[k] = options_.noise.inEstimate(k);
            return;
        case Ask::OneNoise:
            std::ranges::fill(out, 0);
            if (roundOf(step) > 0)
                std::ranges::copy(options_.noise.sample(round_, static_cast<int>(++draws_), roundOf(step)),
                                  out.begin());
            return;
        case Ask::ProjectX:
        case Ask::ProjectY:
            std::ranges::copy(at[step.in[0]], out.begin());
            return oracle_.project(step.ask == Ask::ProjectX, out);
        case Ask::Solve: return solve(step);
        default: return hessian(step);
    }
}

void RuleMachine::hessian(const RuleStep& step) {
    RuleMachine& at = *this;
    const int block = (static_cast<int>(step.ask) - static_cast<int>(Ask::Hessian)) % 4;
    const std::size_t inX = step.in[0].size;
    direction_.assign(inX + step.in[1].size, 0);
    product_.resize(direction_.size());
    const auto part = [&](std::span<double> whole, bool ofX) { return ofX ? whole.first(inX) : whole.subspan(inX); };
    const std::span<double> along = part(direction_, block % 2 == 0);
    const std::span<double> rows = part(product_, block < 2);
    const bool isWhole = step.ask < Ask::HessianTimes;
    const std::size_t columns = isWhole ? along.size() : 1;
    if (!isWhole) std::ranges::copy(at[step.in[2]], along.begin());
    for (std::size_t column = 0; column < columns; ++column) {
        if (isWhole) along[column] = 1;
        oracle_.hessianTimes(at[step.in[0]], at[step.in[1]], direction_, product_);
        along[column] = 0;
        for (std::size_t row = 0; row < rows.size(); ++row) at[step.out][row * columns + column] = rows[row];
    }
}

void RuleMachine::solve(const RuleStep& step) {
    using Rows = Eigen::Map<Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>>;
    RuleMachine& at = *this;
    if (step.in[0].size == 1) {
        const double divisor = at[step.in[0]][0];
        std::ranges::transform(at[step.in[1]], at[step.out].begin(),
                               [&](double entry) { return divisor == 0 ? undefined : entry / divisor; });
        return;
    }
    const Eigen::Index side = std::lround(std::sqrt(step.in[0].size));
    const Eigen::Index columns = std::ssize(at[step.out]) / side;
    Rows(at[step.out].data(), side, columns) =
        solvedIfRegular(Rows(at[step.in[0]].data(), side, side), Rows(at[step.in[1]].data(), side, columns));
}

}  // namespace sodalab
