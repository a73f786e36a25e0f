#include "ui/panels/side_panel/theorems_tab.h"
#include <fmt/core.h>
#include <QEvent>
#include <QScrollBar>
#include "ui/figures/markup.h"
#include "ui/panels/widgets/look.h"
#include "ui/render/inline_math.h"
#include "ui/render/theme.h"

namespace sodalab {
namespace {

std::string coloured(const std::string& html, const QColor& colour) {
    return fmt::format("<span style='color:{}'>{}</span>", colour.name().toStdString(), html);
}

QColor colourOf(Verdict verdict, const Theme& theme) {
    return verdict == Verdict::Holds ? theme.good : (verdict == Verdict::Fails ? theme.error : theme.warning);
}

std::string htmlOf(const Hypothesis& hypothesis, const Theme& theme) {
    const Verdict verdict = hypothesis.verdict;
    const char* mark = verdict == Verdict::Holds ? "✓" : (verdict == Verdict::Fails ? "✗" : "?");
    const bool isShort = hypothesis.text.size() < 56;  // a longer one may wrap, but not at a fraction's bar
    return fmt::format("<span style='white-space:{}'>{}&nbsp;{}</span>&nbsp;&nbsp; ", isShort ? "nowrap" : "normal",
                       coloured(mark, colourOf(verdict, theme)),
                       coloured(mathHtml(replaced(replaced(hypothesis.text, "-", "−"), "/", "/\u2060")),
                                verdict == Verdict::Fails ? theme.error : theme.muted));
}

/// How many hypotheses all the theorems begin with.
std::size_t sharedCount(const std::vector<TheoremCheck>& checks) {
    std::size_t count = 0;
    const auto sharesNext = [&](const TheoremCheck& check) {
        const std::vector<Hypothesis>& own = check.theorem.hypotheses;
        return count < own.size() && own[count].text == checks.front().theorem.hypotheses[count].text;
    };
    while (std::ranges::all_of(checks, sharesNext)) ++count;
    return count;
}

std::string htmlOf(const TheoremCheck& check, std::size_t shared, const Theme& theme, InlineMath& math) {
    std::string hypotheses;
    for (const Hypothesis& hypothesis : std::span(check.theorem.hypotheses).subspan(shared))
        hypotheses += htmlOf(hypothesis, theme);
    const bool guaranteed = check.theorem.verdict() == Verdict::Holds;
    const QColor outcome = check.outcome == Verdict::Unknown ? theme.muted : colourOf(check.outcome, theme);
    return fmt::format(
        "<p style='margin:0'><b>{}</b>&nbsp; {}{}</p><p style='margin:1px 0'>{}</p><p style='margin:0 0 9px 0'>{}</p>",
        check.theorem.name(), coloured("<b>" + mathHtml(check.finding) + "</b>", outcome),
        guaranteed || check.outcome == Verdict::Unknown ? "" : coloured(", not guaranteed", theme.warning),
        mathHtml(math.marked(check.statement)), hypotheses);
}

}  // namespace

TheoremsTab::TheoremsTab(Session& session) {
    setObjectName("theoremsTab");
    setProperty("role", "prose");
    setFocusPolicy(Qt::TabFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setToolTip(tipText(
        "Measured up to the playhead's round. τ counts the iterations, D is the diameter of Y, and M bounds "
        "|f|.\nLemma 8 and Theorems 4 and 5 are about exact gradients; follow SODA-SFO for Theorems 13, 14 and 16."));
    connect(&session.figures, &FigureController::inspected, this,
            [this](const std::shared_ptr<const Inspection>& inspection) {
                inspection_ = inspection;
                refresh();
            });
}

void TheoremsTab::setScale(double scale) {
    if (std::exchange(scale_, scale) != scale) refresh();
}

void TheoremsTab::refresh() {
    if (!isVisible() || !inspection_) return;
    document()->setDefaultFont(textFont(qRound(12 * scale_)));
    if (inspection_->theorems.empty()) {
        html_.clear();
        return setPlainText(
            "The paper's theorems are about learners with a stop test, and this one has none. Press N to follow the "
            "next learner.");
    }
    InlineMath math;
    std::string html = fmt::format("<body style='font-size:{}px'>", qRound(12 * scale_));
    const std::vector<TheoremCheck>& checks = inspection_->theorems;
    const std::size_t shared = sharedCount(checks);
    html += "<p style='margin:0 0 9px 0'>All need:&nbsp; ";
    for (const Hypothesis& hypothesis : std::span(checks.front().theorem.hypotheses).first(shared))
        html += htmlOf(hypothesis, currentTheme());
    html += "</p>";
    for (const TheoremCheck& check : checks) html += htmlOf(check, shared, currentTheme(), math);
    std::string shown = html;
    for (const TheoremCheck& check : checks) shown += check.statement;
    if (std::exchange(html_, shown) == shown) return;
    const int scrolled = verticalScrollBar()->value();
    setHtml(QString::fromStdString(html));
    math.setIn(*document(), currentTheme().text);
    verticalScrollBar()->setValue(scrolled);
}

void TheoremsTab::showEvent(QShowEvent* event) {
    QTextBrowser::showEvent(event);
    refresh();
}

void TheoremsTab::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::StyleChange) refresh();
}

}  // namespace sodalab
