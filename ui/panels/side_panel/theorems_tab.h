#pragma once

#include <QTextBrowser>
#include "ui/session/session.h"

namespace sodalab {

/// The paper's results about the leading learner, each beside its measured value, with its hypotheses marked.
class TheoremsTab : public QTextBrowser {
public:
    explicit TheoremsTab(Session& session);
    void setScale(double scale);

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void refresh();

    std::shared_ptr<const Inspection> inspection_;
    double scale_ = 1;
    std::string html_;
};

}  // namespace sodalab
