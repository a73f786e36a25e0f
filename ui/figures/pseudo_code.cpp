#include "ui/figures/pseudo_code.h"
#include <fmt/core.h>
#include <algorithm>
#include "core/support/numbers.h"
#include "core/support/text.h"
#include "core/training/training_game.h"
#include "ui/figures/axes.h"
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

/// A network's players have too many coordinates to show, and count as having none.
struct Shape {
    int x = 0;
    int y = 0;
    bool adversary = false;
};

class Writer {
public:
    Writer(const Inspection& inspection, double halfStep)
        : plan_(inspection.run->setup->plans[inspection.learner]),
          game_(plan_.game ? Shape{plan_.game->game().xDimensions(), plan_.game->game().yDimensions(),
                                   plan_.game->game().hasAdversary()}
                           : Shape{0, 0, plan_.training->hasAdversary()}),
          path_(*inspection.run->traces[inspection.learner].path),
          round_(inspection.round) {
        const std::vector<Iterate>& iterates = *inspection.iterates;
        if (iterates.empty()) return;
        half_ = static_cast<std::int64_t>(std::min(std::ceil(halfStep), 2.0 * iterates.back().k));
        // A baseline's second half-step has nothing of its own to show.
        if (plan_.algorithm->baseline && inSecondHalf() && path_.ends[round_ - 1].status == Status::Stepped) --half_;
        ended_ = half_ == 2LL * iterates.back().k;
        const auto now = std::ranges::lower_bound(iterates, (half_ + 1) / 2, {}, &Iterate::k);
        now_ = &*now;
        before_ = now != iterates.begin() && (now - 1)->k + 1 == now->k ? now_ - 1 : nullptr;
    }

    PseudoCode write() {
        add({0,
             code(game_.adversary ? "for t = 1…T:  play (x, y), then see f_t" : "for t = 1…T:  play x, then see f_t"),
             fmt::format("t = {}", round_), "", now_ != nullptr && half_ == 0});
        if (plan_.algorithm->stochastic) {
            writeSodaSfo();
        } else if (plan_.algorithm->baseline) {
            writeBaseline();
        } else {
            writeSoda();
        }
        return {std::move(lines_), reason()};
    }

private:
    void add(CodeLine line) {
        if (line.brief.empty()) line.brief = line.numbers;
        lines_.push_back(std::move(line));
    }

    void addCount(CodeLine line, double count, const char* what) {
        line.numbers = countText(count) + " " + what;
        line.room = 15;
        add(std::move(line));
    }

    bool testsY() const { return game_.adversary && !plan_.training; }
    bool inFirstHalf() const { return half_ % 2 == 1; }
    bool inSecondHalf() const { return half_ > 0 && half_ % 2 == 0; }
    bool yIsMoving() const { return game_.adversary && (plan_.movesAtOnce() ? inFirstHalf() : inSecondHalf()); }
    bool isProjected() const { return now_->y != now_->unprojectedY; }
    std::string counter() const { return half_ > 0 ? fmt::format("k = {}", now_->k) : ""; }

    /// The last stop test that has been made.
    const Iterate* tested() const {
        if (now_ == nullptr || (half_ == 0 && !plan_.algorithm->stochastic)) return nullptr;
        return inFirstHalf() ? before_ : now_;
    }

    void addDescent(const std::string& gradient) {
        const std::string shown = game_.adversary ? gradient : replaced(replaced(gradient, ", y′", ""), ", y", "");
        CodeLine line{2, code("x ← x − η_x " + shown), "", "", inFirstHalf()};
        const int dimensions = game_.x;
        if (plan_.training)
            return addCount(line, static_cast<double>(plan_.training->network.weightCount()), "weights");
        line.room = 17 * dimensions;
        if (now_ != nullptr) line.numbers = pointText(now_->x, dimensions);
        if (before_ != nullptr) {
            const int digits = digitsFor(before_->x, now_->x);
            const std::string from = pointText(before_->x, dimensions, digits);
            const std::string to = pointText(now_->x, dimensions, digits);
            line.numbers = line.brief = from + " → " + to;
            if (dimensions == 1)
                line.numbers =
                    fmt::format("{} − {} = {}", from, product(plan_.options.etaX, before_->x[0] - now_->x[0]), to);
        }
        add(line);
    }

    void addAscent(const std::string& gradient, const std::string& prefix = "") {
        if (!game_.adversary) return;
        CodeLine line{2, code(prefix + "y ← P(y + η_y " + gradient + ")"), "", "", yIsMoving()};
        const int dimensions = game_.y;
        if (plan_.training) {
            const int fromEach = plan_.minibatch > 0 ? plan_.minibatch : plan_.training->task.batch;
            return addCount(line, 1.0 * std::min(round_, plan_.options.window) * fromEach, "twins");
        }
        line.room = 17 * dimensions;
        const bool waits = inFirstHalf() && !plan_.movesAtOnce();
        if (now_ != nullptr) line.numbers = pointText((waits && before_ != nullptr ? before_ : now_)->y, dimensions);
        if (before_ != nullptr && !waits) {
            const int digits = digitsFor(before_->y, now_->unprojectedY);
            const std::string from = pointText(before_->y, dimensions, digits);
            const std::string to = pointText(now_->y, dimensions, digits);
            line.numbers = line.brief = from + " → " + to;
            if (isProjected())
                line.numbers = fmt::format("{} → P{} = {}", from,
                                           bracketed(pointText(now_->unprojectedY, dimensions, digits)), to);
            if (!isProjected() && dimensions == 1 && prefix.empty())
                line.numbers =
                    fmt::format("{} + {} = {}", from, product(plan_.options.etaY, now_->y[0] - before_->y[0]), to);
        }
        add(line);
    }

    static std::string bracketed(const std::string& text) { return text.starts_with('(') ? text : "(" + text + ")"; }

    /// A step as its size times the gradient.
    static std::string product(double eta, double step) {
        const std::string gradient = labelText(step / eta);
        return labelText(eta) + "·" + (step < 0 ? bracketed(gradient) : gradient);
    }

    void addTest(const std::string& text, bool live) {
        CodeLine line{1, code(text), "", "", live, 19};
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

    void writeSoda() {
        const bool gdMax = plan_.algorithm->key == "online-gdmax";
        add({1, plan_.options.simultaneous ? "repeat, both players at once" : "repeat", counter()});
        addDescent("∇_x F(x, y)");
        addAscent("∇_y F(x, y)", gdMax ? fmt::format("{} times:  ", plan_.options.ascentSteps) : "");
        addTest(testsY() ? "until  κ² gap² + ∥∇_x F∥² ≤ δ²/2w²" : "until  ∥∇_x F∥² ≤ δ²/2w²",
                inSecondHalf() && (ended_ || !yIsMoving()));
    }

    void writeSodaSfo() {
        add({1, code("G ← G + (sample of ∇f_t − that of ∇f_{t−w})/w"), "", "", now_ != nullptr && half_ == 0, 1});
        addTest(testsY() ? "while  2κ² gap² + ∥G_x∥² > δ²/3w²" : "while  ∥G_x∥² > δ²/3w²", now_ != nullptr && ended_);
        addDescent("G_x");
        addAscent("G_y");
        add({2, code("G ← mean of fresh samples of the window"), counter(), "", inSecondHalf()});
    }

    void writeBaseline() {
        const int steps = plan_.options.steps;
        add({1,
             (steps == 1 ? "once" : fmt::format("{} times", steps)) +
                 (game_.adversary ? ", both players together" : ""),
             counter()});
        std::array<std::string, 2> gradients = {"∇_x F(x, y)", "∇_y F(x, y)"};
        if (plan_.algorithm->key == "optimistic-gda")
            gradients = {"(2∇_x F − the last ∇_x F)", "(2∇_y F − the last ∇_y F)"};
        if (plan_.algorithm->key == "extragradient") {
            gradients = {"∇_x F(x′, y′)", "∇_y F(x′, y′)"};
            const std::string trial = half_ == 0 || plan_.training
                                          ? ""
                                          : pointText(now_->trialX, game_.x) +
                                                (game_.adversary ? ", " + pointText(now_->trialY, game_.y) : "");
            add({2, code(game_.adversary ? "(x′, y′) ← one plain step ahead" : "x′ ← one plain step ahead"), trial, "",
                 inFirstHalf(), 8 * (game_.x + game_.y)});
        }
        addDescent(gradients[0]);
        addAscent(gradients[1]);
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
        if (yIsMoving() && isProjected() && !ended_)
            return "The ascent would leave Y, so P takes y back to the nearest point inside.";
        if (ended_) return endOfRound();
        if (half_ == 0) return "Regret is charged at this point. Then f_t joins the window, and F changes.";
        if (plan_.algorithm->key == "extragradient" && inFirstHalf())
            return "Both step from where they stand, along the slope found one step ahead.";
        if (plan_.algorithm->key == "optimistic-gda" && inFirstHalf())
            return "Both step along a guess of the slope ahead, made from the last two.";
        if (inFirstHalf() && yIsMoving()) return "x steps downhill and y uphill, both from the same point.";
        if (inFirstHalf() && before_ != nullptr && game_.x == 1 && now_->x != before_->x) {
            return now_->x[0] < before_->x[0] ? "F rises to the right here, so x steps left."
                                              : "F falls to the right here, so x steps right.";
        }
        if (inFirstHalf()) return "x steps the way that F falls fastest.";
        if (plan_.algorithm->baseline) return "The next step starts from here.";
        const double times = roundedTo(now_->stop.total() / path_.threshold, 2);
        return fmt::format("{}The stop value is still {} times the threshold.", yIsMoving() ? "y steps uphill. " : "",
                           times < 100 || times > 1e9 ? labelText(times) : countText(times));
    }

    const LearnerPlan& plan_;
    Shape game_;
    const Path& path_;
    int round_;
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
