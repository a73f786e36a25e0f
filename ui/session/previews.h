#pragma once

#include <stop_token>
#include <string>
#include "ui/figures/figure.h"
#include "ui/session/worker.h"

namespace sodalab {

/// Runs each gallery entry in the background, to draw its card. So there is no stored picture to go out of date.
class Previews : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;
    ~Previews() override { stop_.request_stop(); }

    void start();

signals:
    void built(const std::string& name, const sodalab::Figure& figure);

private:
    std::stop_source stop_;
    Worker worker_;
};

}  // namespace sodalab
