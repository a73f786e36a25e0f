#pragma once

#include <QWidget>

#include "ui/render/plot_layout.h"
#include "ui/session/session.h"

class QMenu;
class QToolButton;

namespace sodalab {

class PlotWidget;

/// One view: its figures side by side, and the tools that edit its settings in the scenario.
class ViewPanel : public QWidget {
    Q_OBJECT

public:
    ViewPanel(Session& session, std::string view, QWidget* parent);

    void setFigures(const ViewFigures& view);
    /// The next figures fit their axes afresh.
    void releaseAxes() { holdsAxes_ = false; }
    void setScale(double scale);
    void setOverlays(bool showsStep, bool hidesFuture);
    /// For a view that leaves the page, so that it cannot come back with an old run's figures.
    void clear() { setFigures({view_, {}}); }
    void setMaximised(bool maximised);
    int legendRowsNeeded(bool namesRuns) const;
    void setLegendRoom(LegendRoom room);

    /// What is on screen, zoom included.
    ViewFigures shown() const;
    const std::vector<PlotWidget*>& plots() const { return plots_; }

signals:
    void maximiseToggled();
    void spotChosen(sodalab::Spot spot);
    /// With no extension, the size and the kind of file are still to be chosen.
    void exportAsked(const std::string& view, const QString& extension, bool toClipboard = false);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    ViewSpec spec() const { return session_.document.scenario().specOf(view_); }
    void editSpec(const std::function<void(ViewSpec&)>& change, Change how = Change::Edited);
    PlotWidget* makePlot();
    void arrange();
    void fillMenu();
    void addSliceMenu(char player, const PlayerSpec& keys, std::vector<double> ViewSpec::*coordinates);
    void zoom(const PlotWidget* plot, Interval x, Interval y);
    void resetZoom();
    void toggleLog();
    void setStart(const Figure& figure, const Vec2& point);
    void followScenario(Change how);

    Session& session_;
    std::string view_;
    bool ofSweep_;
    ViewFigures built_;
    ViewSpec lastSpec_;
    std::vector<PlotWidget*> plots_;
    double scale_ = 1;
    bool holdsAxes_ = false;
    bool showsStep_ = false;
    bool hidesFuture_ = false;
    int historyBeforePress_ = 0;
    QWidget* ring_;
    QWidget* tools_;
    QToolButton* log_;
    QToolButton* maximise_;
    QMenu* menu_;
};

}  // namespace sodalab
