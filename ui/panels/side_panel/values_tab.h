#pragma once

#include <QTableView>
#include "ui/session/session.h"

namespace sodalab {

class RoundsModel;

/// The leading learner's rows of the rounds table. It follows the playhead, and a click moves that.
class ValuesTab : public QTableView {
public:
    explicit ValuesTab(Session& session);

    void setScale(double scale);
    /// The selected rows, or all, with every digit and with tabs between, as spreadsheets paste them.
    void copy();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void followRun();
    void followPlayhead();

    Session& session_;
    RoundsModel* model_;
};

}  // namespace sodalab
