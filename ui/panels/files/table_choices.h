#pragma once

#include <QWidget>
#include <functional>
#include <vector>

#include "core/scenario/scenario.h"

class QGridLayout;

namespace sodalab {

/// A control for each of the [data] keys that say how a table is read.
class TableChoices : public QWidget {
    Q_OBJECT

public:
    TableChoices();

    const TableOptions& options() const { return chosen_.data.options; }
    /// Each is KEY=VALUE, as --set takes it. Throws InputError.
    void assign(const std::vector<std::string>& assignments);
    /// Samples can be dropped and have no order; a series has its gaps interpolated at first.
    void setForSamples(bool samples);

    /// What a message says once the keys in it are named as these controls are.
    static std::string inOwnWords(std::string message);

signals:
    void changed();
    void refused(const std::string& problem);

private:
    using Entries = std::vector<std::pair<QString, std::string>>;

    void place(const std::string& key, QWidget* control, const QString& tip);
    void addList(const std::string& key, const Entries& entries, const QString& tip);
    /// `assignmentsFor` gives what the typed text stands for.
    void addField(const std::string& key, const QString& hint, const QString& tip,
                  const std::function<std::vector<std::string>(const QString&)>& assignmentsFor);
    void refresh();

    Scenario chosen_;  // only its table options
    QGridLayout* grid_;
    int placed_ = 0;
};

}  // namespace sodalab
