#include "core/rule/rule_learner.h"
#include "core/support/text.h"
#include "tests/fuzz/fuzz.h"

namespace sodalab::fuzz {
namespace {

/// (‖x‖² − ‖y‖²)/2 on boxes. It touches every entry that it is given, so that the sanitizers see a wrong size.
class Bowl final : public RuleOracle {
public:
    explicit Bowl(const RuleInputs& inputs) : m_(inputs.x.size), n_(inputs.y.size) {}

    void setRound(int t) override { round_ = t; }
    void gradient(In x, In y, int i, Out inX, Out inY) override {
        require(x.size() == m_ && y.size() == std::max<std::size_t>(n_, 1) && i >= 0 && i <= round_,
                "a gradient is asked for at a point");
        require((inX.empty() || inX.size() == m_) && (inY.empty() || inY.size() == n_),
                "a gradient has its player's size");
        std::copy_n(x.begin(), inX.size(), inX.begin());
        std::ranges::transform(y.first(inY.size()), inY.begin(), std::negate());
    }
    void hessianTimes(In x, In y, In direction, Out product) override {
        require(direction.size() == x.size() + y.size() && product.size() == direction.size(),
                "a direction has both players");
        for (std::size_t k = 0; k < product.size(); ++k) product[k] = k < m_ ? direction[k] : -direction[k];
    }
    void project(bool ofX, Out point) const override {
        require(point.size() == (ofX ? m_ : n_), "a point has its player's size");
        for (double& entry : point) entry = std::clamp(entry, -1.0, 1.0);
    }

private:
    std::size_t m_;
    std::size_t n_;
    int round_ = 0;
};

/// Long loops and large matrices would only make the fuzzer slow.
bool isSlow(const RuleProgram& program) {
    const auto isLoop = [](const RuleLine& line) {
        return line.statement.kind == Statement::Kind::For &&
               !std::ranges::all_of(line.formulas,
                                    [](const Syntax& count) { return count.operands.empty() && count.value < 10; });
    };
    return program.memorySize > 5000 || std::ranges::any_of(program.lines, isLoop);
}

std::vector<double> endOf(const RuleInputs& inputs, const RuleProgram& program) {
    Bowl game(inputs);
    const StepSchedules schedules;
    RuleLearner learner(program, game, {.etaX = 0.1, .etaY = 0.2, .window = 2, .steps = 2}, schedules,
                        {2, {NoiseKind::Gaussian, 1, 2, inputs.x.size + inputs.y.size, 1}, {}, true});
    learner.start(std::vector(inputs.x.size, 0.5), std::vector(inputs.y.size, -0.25));
    for (int t = 1; t <= 3 && learner.status() != Status::Diverged; ++t) {
        learner.beginRound(t);
        learner.finishRound();
    }
    learner.whyDiverged();
    return learner.state();
}

void tryWith(const RuleInputs& inputs) {
    try {
        const auto program = compileRule(inputs);
        if (isSlow(*program)) return;
        const std::vector<double> end = endOf(inputs, *program);
        const auto same = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
        require(
            std::ranges::equal(end, withoutRefusal([&] { return endOf(inputs, *compileRule(inputs, true)); }), same),
            "a traced rule computes the same");
    } catch (const RuleError& error) {
        require(error.at.line >= 1 && error.span.column >= 1 &&
                    error.span.end() <= std::ssize(toCodePoints(error.at.text)) + 2,
                "a fault is marked inside its line");
        require(!error.excerpt().empty(), "a fault can be shown");
    } catch (const InputError& error) {
        require(!error.place().empty(), "a fault in a round has a place");
    }
}

}  // namespace

/// What stands before a first $ is the start, and before a second one, each_round.
void tryInput(std::string_view bytes) {
    MethodSpec spec{
        .name = "m", .parameters = {{"beta", 0.5}, {"K", 3}}, .start = "m_x, m_y, p_x, p_y, u, v = 0, 0, 0, 0, x, y"};
    for (std::string* block : {&spec.start, &spec.eachRound}) {
        if (const std::size_t mark = bytes.find('$'); mark != std::string_view::npos) {
            *block = bytes.substr(0, mark);
            bytes.remove_prefix(mark + 1);
        }
    }
    spec.rule = bytes;
    const AlgorithmRef method(std::move(spec));
    const NamedNumbers numbers = {{"beta", 0.5}, {"alpha", 0.5}, {"gamma", 2}, {"lambda", 1},
                                  {"K", 3},      {"inner", 2},   {"w", 2},     {"kappa", 2}};
    for (const auto& [m, n] : {std::pair(1, 1), {3, 2}, {1, 2}, {2, 1}, {2, 0}})
        tryWith({method, numbers, {m, m > 1}, {n, n > 0}, true, m == 3});
}

}  // namespace sodalab::fuzz
