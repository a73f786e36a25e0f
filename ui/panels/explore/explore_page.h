#pragma once

#include <QWidget>
#include "ui/render/page.h"
#include "ui/session/session.h"

class QLabel;

namespace sodalab {

class LessonTab;
class SweepControls;
class ViewPanel;

/// The sweep's picture beside its controls.
class ExplorePage : public QWidget {
    Q_OBJECT

public:
    explicit ExplorePage(Session& session);

    /// The picture as it is on screen. Empty until it has come.
    std::optional<Page> page() const;
    void setPresenting(bool presenting);
    /// The lesson's editor, which lies under the picture.
    bool showsLesson() const { return showsLesson_; }
    void showLesson(bool shown);
    void addThisAsStep();

signals:
    void exportAsked(const std::string& view, const QString& extension, bool toClipboard);

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { arrange(); }
    void showEvent(QShowEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void arrange();
    void showProblem();
    void open(const Spot& spot);

    Session& session_;
    ViewPanel* panel_;
    QLabel* problem_;
    SweepControls* controls_ = nullptr;  // these two are made when they are first shown
    LessonTab* lesson_ = nullptr;
    bool showsLesson_ = false;
    bool presenting_ = false;
};

}  // namespace sodalab
