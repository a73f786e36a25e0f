#pragma once

#include "ui/session/document.h"
#include "ui/session/playhead.h"
#include "ui/session/worker.h"

namespace sodalab {

/// The mode in which a person moves a parameter while the rounds arrive. What they do is an edit of the scenario, so it
/// is saved, rewound and undone like any other.
class Environment : public QObject {
    Q_OBJECT

public:
    Environment(Document& document, Playhead& playhead);
    ~Environment() override { stop_.request_stop(); }

    /// The parameters and inline columns that the formula uses.
    std::vector<std::string> candidates() const;

    /// Recording begins with the first move of the hand.
    void start(const std::string& name);
    /// The value holds from the next round on.
    void moveTo(double value);
    /// Ends the run at the last round that has arrived.
    void finish();
    void restoreParameter(const std::string& name);

    bool isPreparing() const { return preparing_; }
    bool isActive() const { return !name_.empty(); }
    const std::string& name() const { return name_; }
    Interval reach() const { return reachOf(name_); }
    /// The next round's.
    double value() const;

signals:
    void changed();
    void failed(const QString& message);

private:
    Interval reachOf(const std::string& name) const;
    void begin(const std::string& name, const Scenario& from, const Scenario& ready);
    void leave();

    Document& document_;
    Playhead& playhead_;
    std::string name_;

    int furthest_ = 1;
    bool preparing_ = false;
    std::stop_source stop_;
    Worker worker_;
};

}  // namespace sodalab
