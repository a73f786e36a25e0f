#include "ui/panels/side_panel/algorithm_tab.h"
#include <QPainter>
#include <QTextDocument>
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

double codeEnd(const CodeLine& line) {
    return inset + indent * line.depth + RichText(line.code, codeSize).width();
}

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
    const double halfStep = std::ceil(moment.halfStepIn(inspection_->round));
    if (std::exchange(shownHalfStep_, halfStep) == halfStep) return;
    code_ = pseudoCode(*inspection_, halfStep);
    setAccessibleDescription(QString::fromStdString(code_.reason));
    update();
}

double AlgorithmTab::widthNeeded() const {
    double widest = 0;
    for (const CodeLine& line : code_.lines) widest = std::max(widest, codeEnd(line) + 7 * line.room);
    return widest + inset;
}

void AlgorithmTab::paintEvent(QPaintEvent* /*event*/) {
    if (code_.lines.empty()) return;
    const Theme& theme = currentTheme();
    const auto count = static_cast<double>(code_.lines.size());
    const double scale = std::min({1.12 * scale_, width() / widthNeeded(), height() / ((count + 1.2) * leastRow)});
    const QSizeF size = QSizeF(this->size()) / scale;
    const double row = std::min(32.0, size.height() / (count + 1.2));
    const QColor ink = theme.colourOf(learnerStyles(inspection_->run->setup->scenario)[inspection_->learner].ink);

    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    painter.scale(scale, scale);
    double top = 0;
    for (const CodeLine& line : code_.lines) {
        if (line.live) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(blended(theme.paper, ink, theme.dark ? 0.24 : 0.15));
            painter.drawRoundedRect(QRectF(0, top + 0.5, size.width(), row - 1), 5, 5);
        }
        RichText(line.code, codeSize).draw(painter, {inset + indent * line.depth, top + row / 2}, theme.text);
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
