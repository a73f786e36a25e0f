#include "ui/panels/side_panel/algorithm_tab.h"
#include <QPainter>
#include <QTextDocument>
#include <QWheelEvent>
#include "ui/figures/learner_style.h"
#include "ui/figures/markup.h"
#include "ui/panels/widgets/look.h"
#include "ui/render/rich_text.h"
#include "ui/render/theme.h"

namespace sodalab {
namespace {

constexpr int codeSize = 13;
constexpr int numberSize = 12;
constexpr double indent = 13;
constexpr double inset = 8;
constexpr double leastRow = 20;

constexpr double leastScale = 0.95;  // below it, a long rule scrolls

}  // namespace

AlgorithmTab::AlgorithmTab(Session& session) : session_(session) {
    setObjectName("algorithmTab");
    setToolTip(
        tipText("F is the mean of the last w functions, and P the projection onto Y. The gap is ∥y − P(y + η_y ∇_y "
                "F)∥/η_y: how far y would still move.\nStep with ← and → to follow the lines."));
    connect(&session.figures, &FigureController::inspected, this,
            [this](const std::shared_ptr<const Inspection>& inspection) {
                inspection_ = inspection;
                shownHalfStep_ = -1;
                refresh();
            });
    connect(&session.playhead, &Playhead::moved, this, &AlgorithmTab::refresh);
}

void AlgorithmTab::setScale(double scale) {
    scale_ = scale;
    update();
}

void AlgorithmTab::refresh() {
    const Moment moment = session_.playhead.moment();
    if (!isVisible() || !inspection_) return;
    const double exact = moment.halfStepIn(inspection_->round);
    const bool isPlaying = session_.playhead.isPlaying();
    const double halfStep =
        isPlaying || !inspection_->run->setup->plans[inspection_->learner].rule.program ? std::ceil(exact) : exact;
    if (std::exchange(shownHalfStep_, halfStep) == halfStep) return;
    PseudoCode next = pseudoCode(*inspection_, halfStep);
    if (next.program != code_.program) typeset_.clear();
    code_ = std::move(next);
    for (const CodeLine& line : code_.lines) {
        if (line.rule != nullptr && !typeset_.contains(line.rule))
            typeset_[line.rule] = typesetLine(*line.rule, codeSize + 1);
    }
    followsLive_ = !isPlaying;
    setAccessibleDescription(QString::fromStdString(code_.reason));
    update();
}

double AlgorithmTab::codeEnd(const CodeLine& line) const {
    return inset + indent * line.depth +
           (line.rule != nullptr ? typeset_.at(line.rule).width : RichText(line.code, codeSize).width());
}

double AlgorithmTab::rowsOf(const CodeLine& line) const {
    return line.rule == nullptr
               ? 1
               : std::max(1.0, (typeset_.at(line.rule).ascent + typeset_.at(line.rule).descent + 2) / leastRow);
}

double AlgorithmTab::widthNeeded() const {
    double widest = 0;
    for (const CodeLine& line : code_.lines) widest = std::max(widest, codeEnd(line) + 7 * line.room);
    return widest + inset;
}

std::span<const CodeLine> AlgorithmTab::linesInSight(double rows) {
    const std::span<const CodeLine> all = code_.lines;
    const auto fitting = [&](std::size_t first) {
        std::size_t end = first + 1;
        for (double taken = rowsOf(all[first]); end < all.size() && (taken += rowsOf(all[end])) <= rows + 1e-6;) ++end;
        return end;
    };
    firstLine_ = std::min(firstLine_, all.size() - 1);
    while (firstLine_ > 0 && fitting(firstLine_ - 1) == all.size()) --firstLine_;
    if (const auto live = static_cast<std::size_t>(std::ranges::find_if(all, &CodeLine::live) - all.begin());
        followsLive_ && live < all.size()) {
        firstLine_ = std::min(firstLine_, live);
        while (fitting(firstLine_) <= live) ++firstLine_;
    }
    return all.subspan(firstLine_, fitting(firstLine_) - firstLine_);
}

void AlgorithmTab::wheelEvent(QWheelEvent* event) {
    followsLive_ = false;
    if (event->angleDelta().y() < 0) ++firstLine_;
    if (event->angleDelta().y() > 0 && firstLine_ > 0) --firstLine_;
    update();
}

void AlgorithmTab::paintEvent(QPaintEvent* /*event*/) {
    if (code_.lines.empty()) return;
    const Theme& theme = currentTheme();
    double count = 1.2;  // for the reason
    for (const CodeLine& line : code_.lines) count += rowsOf(line);
    const double scale = std::min({1.12 * scale_, width() / widthNeeded(),
                                   std::max(height() / (count * leastRow), code_.program ? leastScale * scale_ : 0)});
    const QSizeF size = QSizeF(this->size()) / scale;
    const double unit = std::clamp(size.height() / count, leastRow, 32.0);
    const std::span<const CodeLine> lines = linesInSight(size.height() / unit - 1.2);
    const QColor ink = theme.colourOf(learnerStyles(inspection_->run->setup->scenario)[inspection_->learner].ink);

    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    painter.scale(scale, scale);
    double top = 0;
    for (const CodeLine& line : lines) {
        const double row = unit + (rowsOf(line) - 1) * leastRow;
        if (line.live) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(blended(theme.paper, ink, theme.dark ? 0.24 : 0.15));
            painter.drawRoundedRect(QRectF(0, top + 0.5, size.width(), row - 1), 5, 5);
        }
        const QPointF start(inset + indent * line.depth, top + row / 2);
        if (line.rule == nullptr) {
            RichText(line.code, codeSize).draw(painter, start, theme.text);
        } else {
            const MathBox& box = typeset_.at(line.rule);
            box.draw(painter, start + QPointF(0, (box.ascent - box.descent) / 2), theme.text);
        }
        const std::size_t arrow = line.brief.find("→");
        for (const std::string& numbers :
             {line.numbers, line.brief, line.brief.substr(arrow == std::string::npos ? 0 : arrow)}) {
            const RichText text(escapedHtml(numbers), numberSize);
            if (codeEnd(line) + 10 + text.width() > size.width() - inset) continue;
            text.draw(painter, {size.width() - inset, top + row / 2}, line.live ? theme.text : theme.muted, 1);
            break;
        }
        top += row;
    }

    if (lines.size() < code_.lines.size()) {
        const double share = top / static_cast<double>(code_.lines.size());
        painter.fillRect(QRectF(size.width() - 3, share * static_cast<double>(firstLine_), 3,
                                share * static_cast<double>(lines.size())),
                         theme.muted);
    }

    QTextDocument reason;
    reason.setDocumentMargin(0);
    reason.setDefaultFont(textFont(numberSize));
    reason.setHtml(QString("<span style='color:%1'>%2</span>")
                       .arg(theme.muted.name(), QString::fromStdString(mathHtml(code_.reason))));
    const double left = size.height() - top;
    if (left > 40) reason.setTextWidth(size.width() - 2 * inset);
    const double shrink = std::min(1.0, (size.width() - 2 * inset) / reason.size().width());
    painter.translate(inset, top + std::clamp((left - reason.size().height()) / 2, 0.0, 10.0));
    painter.scale(shrink, shrink);
    reason.drawContents(&painter);
}

}  // namespace sodalab
