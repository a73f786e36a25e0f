#include "ui/figures/pseudo_code.h"
#include <fmt/core.h>
#include <numeric>
#include "core/support/numbers.h"
#include "core/support/text.h"
#include "ui/figures/axes.h"
#include "ui/figures/line_stops.h"
#include "ui/figures/markup.h"

namespace sodalab {
namespace {

/// A single Latin or Greek letter in a formula is set in italics.
std::string code(const std::string& text) {
    const auto isLetter = [](char32_t c) { return (c >= U'a' && c <= U'z') || (c >= U'A' && c <= U'Z'); };
    const std::u32string html = U" " + toCodePoints(replaced(mathHtml(text), "  ", " &nbsp;")) + U" ";
    std::u32string set;
    for (std::size_t i = 1; i + 1 < html.size(); ++i) {
        const bool greek = html[i] == U'η' || html[i] == U'κ' || html[i] == U'δ';
        const bool lone = isLetter(html[i]) && !isLetter(html[i - 1]) && !isLetter(html[i + 1]);
        set += greek || lone ? U"<i>" + html.substr(i, 1) + U"</i>" : html.substr(i, 1);
    }
    return toUtf8(set);
}

/// Enough to show that the two differ.
int digitsFor(const Vec2& from, const Vec2& to) {
    const double ratio = squaredNorm(from) / squaredDistance(from, to);
    return std::isfinite(ratio) && ratio > 1 ? std::clamp(2 + static_cast<int>(std::log10(ratio) / 2), 3, 8) : 3;
}

class Writer {
public:
    Writer(const Inspection& inspection, double halfStep)
        : plan_(inspection.run->setup->plans[inspection.learner]),
          problem_(*plan_.problem),
          traits_(problem_.traits),
          path_(*inspection.run->traces[inspection.learner].path),
          round_(inspection.round),
          halfStep_(halfStep) {
        const std::vector<Iterate>& iterates = *inspection.iterates;
        if (iterates.empty()) return;
        half_ = static_cast<std::int64_t>(std::min(std::ceil(halfStep), 2.0 * iterates.back().k));
        // A baseline's second half-step has nothing of its own to show.
        if (plan_.options.steps > 0 && !plan_.rule.program && inSecondHalf() &&
            path_.ends[round_ - 1].status == Status::Stepped)
            --half_;
        ended_ = half_ == 2LL * iterates.back().k;
        const auto now = std::ranges::lower_bound(iterates, (half_ + 1) / 2, {}, &Iterate::k);
        now_ = &*now;
        before_ = now != iterates.begin() && (now - 1)->k + 1 == now->k ? now_ - 1 : nullptr;
    }

    PseudoCode write() {
        add({.code = code(fmt::format("for t = 1…T:  play {}, {}", traits_.hasAdversary ? "(x, y)" : "x",
                                      meanIsF() ? "with F = f" : "then see f_t")),
             .numbers = fmt::format("t = {}", round_),
             .live = now_ != nullptr && half_ == 0});
        if (plan_.rule.program) return writeRule();
        for (const MethodLine& line : written_) addLine(line);
        return {std::move(lines_), reason()};
    }

private:
    void add(CodeLine line) {
        if (line.brief.empty()) line.brief = line.numbers;
        lines_.push_back(std::move(line));
    }

    /// The rule's own lines. Each has its numbers once it has run.
    PseudoCode writeRule() {
        const RuleProgram& program = *plan_.rule.program;
        const std::vector<LineStop> stops = lineStopsOf(plan_);
        const double within = half_ == 0 ? 0 : std::min(halfStep_ - 2.0 * (now_->k - 1), 2.0);
        const auto reached = std::ranges::lower_bound(stops, within, {}, &LineStop::halfStep);
        const std::size_t live = half_ == 0 ? program.lines.size() + 1 : reached->line;
        std::string comment;
        bool repeats = false;
        for (std::size_t i = 0; i < program.lines.size(); ++i) {
            const Statement& statement = program.lines[i].statement;
            const bool inRule = statement.block == ruleTexts[2].key;
            if (inRule && !std::exchange(repeats, true))
                addLine(plan_.options.steps > 0
                            ? MethodLine{MethodLine::Role::Loop, plan_.options.steps == 1
                                                                     ? "once"
                                                                     : fmt::format("{} times", plan_.options.steps)}
                            : MethodLine{MethodLine::Role::Loop, "repeat"});
            const bool inStart = statement.block == ruleTexts[0].key;
            CodeLine line{.depth = statement.depth + (inRule ? 2 : (inStart ? 0 : 1)),
                          .code = "",
                          .live = i == live,
                          .rule = &program.lines[i]};
            if (now_ != nullptr && now_->lines && (!inRule || (half_ > 0 && i <= live)))
                line.numbers = valuesText((*now_->lines)[i]);
            if (statement.kind == Statement::Kind::For && !line.numbers.empty()) line.numbers = "up to " + line.numbers;
            if (inStart) line.numbers = "at the start";
            if (line.live)
                comment = !statement.comment.empty()
                              ? statement.comment
                              : (statement.depth > 0 ? "The numbers are those of the loop's last pass." : "");
            add(std::move(line));
            if (inStart)
                std::ranges::rotate(std::span(lines_).last(2), std::span(lines_).last(1).begin());  // above the rounds
        }
        if (plan_.options.steps == 0) {
            addLine(Soda::lines({}).back());
            lines_.back().live = live == program.lines.size();
            if (!lines_.back().live) lines_.back().numbers = lines_.back().brief = "";
        }
        const bool isOver =
            now_ == nullptr || half_ == 0 ||
            (within == 2 && (plan_.options.steps == 0 || path_.ends[round_ - 1].status == Status::Diverged));
        const std::string_view summary = plan_.algorithm->summary;
        return {std::move(lines_), isOver ? reason() : (comment.empty() ? std::string(summary) : comment),
                plan_.rule.program};
    }

    static std::string valuesText(const std::vector<LineValue>& values) {
        std::string text;
        for (const auto& [first, norm, size] : values)
            text += (text.empty() ? "" : ";  ") +
                    (size <= 2 ? pointText(first, static_cast<std::ptrdiff_t>(size), 4) : "size " + labelText(norm));
        return text;
    }

    void addCount(CodeLine line, double count, const char* what) {
        line.numbers = countText(count) + " " + what;
        line.room = 15;
        add(std::move(line));
    }

    /// Too many coordinates to list: the length of the step stands for them.
    void addLength(CodeLine line, std::vector<double> IteratePoints<std::vector<double>>::*player, bool hasMoved) {
        line.room = 17;
        if (before_ != nullptr && now_->whole && hasMoved) {
            const std::vector<double>& to = *now_->whole.*player;
            const double squared =
                std::inner_product(to.begin(), to.end(), (*before_->whole.*player).begin(), 0.0, std::plus(),
                                   [](double a, double b) { return (a - b) * (a - b); });
            line.numbers = "moves by " + labelText(std::sqrt(squared));
        }
        add(std::move(line));
    }

    bool showsPoints() const { return traits_.hasPoints && traits_.xCoordinates <= 2 && traits_.yCoordinates <= 2; }
    bool testsY() const { return traits_.hasAdversary && plan_.options.kappa != 0; }
    bool testsFirst() const { return written_.back().role != MethodLine::Role::Test && plan_.options.steps == 0; }
    bool inFirstHalf() const { return half_ % 2 == 1; }
    bool inSecondHalf() const { return half_ > 0 && half_ % 2 == 0; }
    bool yIsMoving() const { return traits_.hasAdversary && (plan_.movesAtOnce() ? inFirstHalf() : inSecondHalf()); }
    bool isProjected() const {
        return now_->whole ? now_->whole->y != now_->whole->unprojectedY : now_->y != now_->unprojectedY;
    }
    bool xIsProjected() const {
        return now_->whole ? now_->whole->x != now_->whole->unprojectedX : now_->x != now_->unprojectedX;
    }
    std::string counter() const { return half_ > 0 ? fmt::format("k = {}", now_->k) : ""; }

    /// The last stop test that has been made.
    const Iterate* tested() const {
        if (now_ == nullptr || (half_ == 0 && !testsFirst())) return nullptr;
        return inFirstHalf() ? before_ : now_;
    }

    void addDescent(const std::string& text) {
        CodeLine line{.depth = 2, .code = text, .live = inFirstHalf()};
        const int dimensions = traits_.xCoordinates;
        if (!traits_.hasPoints)
            return addCount(line, problem_.xSet.dimensions(), traits_.hasSamples ? "weights" : "coordinates");
        if (!showsPoints()) return addLength(line, &IteratePoints<std::vector<double>>::x, true);
        line.room = 17 * dimensions;
        if (now_ != nullptr) line.numbers = pointText(now_->x, dimensions);
        if (before_ != nullptr) {
            const int digits = digitsFor(before_->x, now_->x);
            const std::string from = pointText(before_->x, dimensions, digits);
            const std::string to = pointText(now_->x, dimensions, digits);
            line.numbers = line.brief = from + " → " + to;
            if (dimensions == 1 && !xIsProjected())
                line.numbers =
                    fmt::format("{} − {} = {}", from, product(now_->steps[0], before_->x[0] - now_->x[0]), to);
        }
        add(line);
    }

    void addAscent(const std::string& text, bool oneStep) {
        if (!traits_.hasAdversary) return;
        CodeLine line{.depth = 2, .code = text, .live = yIsMoving()};
        const int dimensions = traits_.yCoordinates;
        if (traits_.hasSamples) {
            const int fromEach = plan_.minibatch > 0 ? plan_.minibatch : problem_.samples()->task.batch;
            return addCount(line, 1.0 * std::min(round_, plan_.options.window) * fromEach, "twins");
        }
        const bool waits = inFirstHalf() && !plan_.movesAtOnce();
        if (!traits_.hasPoints) return addCount(line, problem_.ySet.dimensions(), "coordinates");
        if (!showsPoints()) return addLength(line, &IteratePoints<std::vector<double>>::y, !waits);
        line.room = 17 * dimensions;
        if (now_ != nullptr) line.numbers = pointText((waits && before_ != nullptr ? before_ : now_)->y, dimensions);
        if (before_ != nullptr && !waits) {
            const int digits = digitsFor(before_->y, now_->unprojectedY);
            const std::string from = pointText(before_->y, dimensions, digits);
            const std::string to = pointText(now_->y, dimensions, digits);
            line.numbers = line.brief = from + " → " + to;
            if (isProjected())
                line.numbers = fmt::format("{} → P{} = {}", from,
                                           bracketed(pointText(now_->unprojectedY, dimensions, digits)), to);
            if (!isProjected() && dimensions == 1 && oneStep)
                line.numbers =
                    fmt::format("{} + {} = {}", from, product(now_->steps[1], now_->y[0] - before_->y[0]), to);
        }
        add(line);
    }

    static std::string bracketed(const std::string& text) { return text.starts_with('(') ? text : "(" + text + ")"; }

    /// A step as its size times the gradient.
    static std::string product(double eta, double step) {
        const std::string gradient = eta > 0 ? labelText(step / eta) : "∇";
        return labelText(eta) + "·" + (step < 0 ? bracketed(gradient) : gradient);
    }

    void addTest(const std::string& text, bool live) {
        CodeLine line{.depth = 1, .code = text, .live = live, .room = 19};
        if (const Iterate* iterate = tested()) {
            const StopValue& stop = iterate->stop;
            const std::string against =
                fmt::format("{} {}", stop.total() <= path_.threshold ? "≤" : ">", labelText(path_.threshold, 2));
            line.numbers = line.brief = labelText(stop.total(), 2) + " " + against;
            if (testsY())
                line.numbers = fmt::format("{} + {} {}", labelText(stop.yPart, 2), labelText(stop.xPart, 2), against);
        }
        add(line);
    }

    void addLine(const MethodLine& line) {
        using Role = MethodLine::Role;
        const bool withY = line.role == Role::Test ? testsY() : traits_.hasAdversary;
        std::string plain = withY || line.withoutY.empty() ? line.text : line.withoutY;
        if (problem_.xSet.confines()) {  // ruling 17
            if (line.role == Role::Descent) plain = replaced(plain, "x ← ", "x ← P(") + ")";
            if (line.role == Role::Test)
                plain =
                    replaced(replaced(replaced(plain, " gap²", " gap_y²"), "∥∇_x F∥²", "gap_x²"), "∥G_x∥²", "gap_x²");
        }
        const std::string text = code(plain);
        switch (line.role) {
            case Role::Loop: return add({.depth = 1, .code = text, .numbers = counter()});
            case Role::Test:
                return addTest(text,
                               testsFirst() ? now_ != nullptr && ended_ : inSecondHalf() && (ended_ || !yIsMoving()));
            case Role::Descent: return addDescent(text);
            case Role::Ascent:
            case Role::Ascents: return addAscent(text, line.role == Role::Ascent);
            case Role::Slide: return add({.depth = 1, .code = text, .live = now_ != nullptr && half_ == 0, .room = 1});
            case Role::Redraw: return add({.depth = 2, .code = text, .numbers = counter(), .live = inSecondHalf()});
            case Role::LookAhead:
                return add({.depth = 2,
                            .code = text,
                            .numbers = trialText(),
                            .live = inFirstHalf(),
                            .room = showsPoints() ? 8 * (traits_.xCoordinates + traits_.yCoordinates) : 0});
        }
    }

    bool meanIsF() const {
        return plan_.options.window == 1 && problem_.formula() != nullptr && problem_.formula()->standsStill;
    }

    std::string trialText() const {
        if (half_ == 0 || !showsPoints()) return "";
        return pointText(now_->trial->first, traits_.xCoordinates) +
               (traits_.hasAdversary ? ", " + pointText(now_->trial->second, traits_.yCoordinates) : "");
    }

    std::string endOfRound() const {
        switch (path_.ends[round_ - 1].status) {
            case Status::Diverged: return "It diverges here: " + path_.whyDiverged + ".";
            case Status::Capped: return "The cap ends the round before the stop test passes.";
            default:
                return half_ == 0 ? "The stop test passes at once, so the point stays."
                                  : "The stop test passes. This point is played in the next round.";
        }
    }

    std::string reason() const {
        if (now_ == nullptr && !path_.diverged()) return "This round is not trained yet.";
        if (now_ == nullptr) return fmt::format("It diverged in round {}: {}.", path_.rounds(), path_.whyDiverged);
        if (yIsMoving() && isProjected() && !ended_ && !plan_.rule.program)
            return "The ascent would leave Y, so P takes y back to the nearest point inside.";
        if (ended_) return endOfRound();
        if (half_ == 0 && meanIsF()) return "A new round starts here. The game stays as it is.";
        if (half_ == 0) return "Regret is charged at this point. Then f_t joins the window, and F changes.";
        if (inFirstHalf() && xIsProjected())
            return "The descent would leave X, so P takes x back to the nearest point inside.";
        if (inFirstHalf() && !plan_.algorithm->reason.empty()) return std::string(plan_.algorithm->reason);
        if (inFirstHalf() && yIsMoving()) return "x steps downhill and y uphill, both from the same point.";
        if (inFirstHalf() && before_ != nullptr && traits_.xCoordinates == 1 && now_->x != before_->x) {
            return now_->x[0] < before_->x[0] ? "F rises to the right here, so x steps left."
                                              : "F falls to the right here, so x steps right.";
        }
        if (inFirstHalf()) return "x steps the way that F falls fastest.";
        if (plan_.options.steps > 0) return "The next step starts from here.";
        const double times = roundedTo(now_->stop.total() / path_.threshold, 2);
        return fmt::format("{}The stop value is still {} times the threshold.",
                           yIsMoving() && !plan_.rule.program ? "y steps uphill. " : "",
                           times < 100 || times > 1e9 ? labelText(times) : countText(times));
    }

    const LearnerPlan& plan_;
    const Problem& problem_;
    const Traits& traits_;
    std::vector<MethodLine> written_ =
        plan_.algorithm->ask([this](auto method) { return method.lines(plan_.options); });
    const Path& path_;
    int round_;
    double halfStep_;
    std::int64_t half_ = 0;
    bool ended_ = false;
    const Iterate* now_ = nullptr;     // null after a divergence
    const Iterate* before_ = nullptr;  // null at the start, and where the iterates are thinned
    std::vector<CodeLine> lines_;
};

}  // namespace

PseudoCode pseudoCode(const Inspection& inspection, double halfStep) {
    return Writer(inspection, halfStep).write();
}

}  // namespace sodalab
