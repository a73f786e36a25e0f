#pragma once

#include <QWidget>
#include <functional>

#include "core/support/error.h"

namespace sodalab {

/// A button for each way to read ambiguous input. It is hidden while there is none.
class ReadingButtons : public QWidget {
public:
    ReadingButtons(Qt::Orientation orientation, std::function<void(const Interpretation&)> choose);

    void offer(const std::vector<Interpretation>& readings);

private:
    Qt::Orientation orientation_;
    std::function<void(const Interpretation&)> choose_;
};

}  // namespace sodalab
