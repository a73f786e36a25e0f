#pragma once

#include <QWidget>
#include <functional>

#include "core/scenario/settings.h"
#include "ui/figures/figure.h"
#include "ui/session/document.h"

class QLabel;
class QLineEdit;

namespace sodalab {

class Slider;

/// One setting: its name, a slider if it has a range, a field, and under them what is wrong with a typed value.
class SettingRow : public QWidget {
    Q_OBJECT

public:
    using Apply = std::function<void(Scenario&, const Value&)>;

    /// With no `apply`, it sets info.key of the scenario.
    SettingRow(Document& document, const SettingInfo& info, Apply apply = {});

    /// A `derived` value is one that the user did not choose, such as an auto step.
    void display(const Value& value, bool derived = false);
    void setRange(SliderRange range);
    void setInk(Ink ink);
    /// For a room. Returns the width that its name then needs, so that rows can be lined up.
    int setScale(double scale);
    void setLabelWidth(int width);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void commit(const Value& value, Change how);
    void showProblem(const QString& problem);
    void refresh();

    Document& document_;
    SettingInfo info_;
    Apply apply_;
    Value value_;
    std::vector<double> stops_;
    Slider* slider_ = nullptr;
    QLabel* label_;
    QLineEdit* field_;
    QLabel* problem_;
};

/// What a row needs to show a parameter under this key.
SettingInfo parameterInfo(const std::string& key, const Parameter& parameter);

}  // namespace sodalab
