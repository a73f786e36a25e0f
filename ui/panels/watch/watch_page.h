#pragma once

#include <QWidget>
#include <span>
#include "ui/render/page.h"
#include "ui/session/session.h"

namespace sodalab {

class LegendStrip;
class LessonBand;
class SidePanel;
class ViewPanel;

/// The views that the scenario chooses and the side panel, or one view maximised.
class WatchPage : public QWidget {
    Q_OBJECT

public:
    explicit WatchPage(Session& session);

    SidePanel& sidePanel() { return *side_; }
    /// In Present, the step's words stand among the views.
    LessonBand& words() { return *words_; }
    /// Those that can be exported: the page's, with any that the side panel covers.
    const std::vector<std::string>& views() const { return views_; }
    /// The maximised view alone, those that Present leaves, or else views().
    std::vector<std::string> viewsInSight() const;
    /// These views as they are on screen, on a page of this size. Empty until their figures have come.
    std::optional<Page> page(const std::vector<std::string>& views, QSize size) const;

    void setPresenting(bool presenting);
    /// A maximised view becomes the step's only one.
    void addThisAsStep();
    /// Whether a view was maximised.
    bool restore();

signals:
    void exportAsked(const std::string& view, const QString& extension, bool toClipboard = false);

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { arrange(); }
    void paintEvent(QPaintEvent* event) override;

private:
    void followRun(Change how);
    /// Whether Present thins the dashboard out. A lesson's step shows what it names.
    bool showsFewer() const;
    /// In Present, with the side panel among them.
    std::vector<std::string> viewsInRoom() const;
    std::vector<PageCell> cellsWanted() const;
    bool sharesLegend() const;
    /// Returns its height.
    int showLegend();
    void placeWords(const QRectF& body);
    double scaleFor(const QRectF& body, std::span<const PageCell> cells) const;
    void arrange();
    void alignLegends();
    void showOverlays();

    Session& session_;
    std::map<std::string, ViewPanel*> panels_;
    SidePanel* side_ = nullptr;
    LessonBand* words_;
    LegendStrip* legend_;
    std::shared_ptr<const RunLegend> runs_;
    PageCell wordsCell_{};
    std::vector<std::string> views_;
    std::vector<PageCell> cells_;
    std::string maximised_;
    std::string formula_;  // of the run whose axes the panels hold
    bool presenting_ = false;
};

}  // namespace sodalab
