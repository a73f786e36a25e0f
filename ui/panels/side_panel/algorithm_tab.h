#pragma once

#include <QWidget>
#include "ui/figures/pseudo_code.h"
#include "ui/render/typeset.h"
#include "ui/session/session.h"

namespace sodalab {

/// The leading learner's pseudo-code, with the live line lit and its numbers beside it.
class AlgorithmTab : public QWidget {
    Q_OBJECT

public:
    explicit AlgorithmTab(Session& session);

    void setScale(double scale);
    const PseudoCode& code() const { return code_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    void refresh();
    /// With the brief numbers, in its own units.
    double widthNeeded() const;
    double codeEnd(const CodeLine& line) const;
    /// More than 1 for a fraction.
    double rowsOf(const CodeLine& line) const;
    std::span<const CodeLine> linesInSight(double rows);

    Session& session_;
    std::shared_ptr<const Inspection> inspection_;
    PseudoCode code_;
    std::map<const RuleLine*, MathBox> typeset_;
    std::size_t firstLine_ = 0;
    bool followsLive_ = true;
    double shownHalfStep_ = -1;
    double scale_ = 1;
};

}  // namespace sodalab
