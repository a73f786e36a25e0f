#pragma once

#include <QStringList>
#include <functional>
#include <vector>

class QWidget;

namespace sodalab {

struct FormField {
    QString label;
    std::string text{};
    QString placeholder{};
};

/// Opens a few fields, and returns at once. `apply` gets their texts, and `remove` has a button if it is given. If
/// either throws an InputError, the form shows that and stays open.
void openForm(QWidget* parent, const QString& title, const std::vector<FormField>& fields,
              const std::function<void(const std::vector<std::string>&)>& apply,
              const std::function<void()>& remove = {});

}  // namespace sodalab
