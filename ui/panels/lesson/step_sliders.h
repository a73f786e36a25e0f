#pragma once

#include <QWidget>
#include "ui/session/session.h"

class QVBoxLayout;

namespace sodalab {

class SettingRow;

/// The few sliders that stand beside a lesson's text.
class StepSliders : public QWidget {
    Q_OBJECT

public:
    explicit StepSliders(Session& session);

    void setKeys(const std::vector<std::string>& keys);
    void setScale(double scale);
    int heightNeeded() const { return static_cast<int>(rows_.size()) * (qRound(23 * scale_) + 3); }
    bool isEmpty() const { return rows_.empty(); }
    bool isDragged() const;

private:
    void rebuild();
    void showValues();

    Session& session_;
    QVBoxLayout* column_;
    std::vector<std::string> keys_;
    std::map<std::string, SettingRow*> rows_;
    double scale_ = 1;
};

}  // namespace sodalab
