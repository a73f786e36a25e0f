#pragma once

#include <QWidget>
#include <map>

#include "ui/render/page.h"
#include "ui/session/session.h"

namespace sodalab {

class ViewPanel;

/// The views, laid out as the dashboard is, or one of them maximised.
class WatchPage : public QWidget {
    Q_OBJECT

public:
    explicit WatchPage(Session& session);

    const std::vector<PageCell>& cells() const { return cells_; }
    /// One view, or the dashboard, as it is on screen. Empty until its figures have come.
    std::optional<Page> page(const std::string& view) const;
    void restore();

signals:
    void exportAsked(const std::string& view, const QString& extension);
    void copyAsked(const std::string& view, const QString& extension);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void followRun(Change how);
    void arrange();
    void alignLegends();

    Session& session_;
    std::map<std::string, ViewPanel*> panels_;
    std::vector<PageCell> cells_;
    std::string maximised_;
    std::string formula_;  // of the run whose axes the panels hold
};

}  // namespace sodalab
