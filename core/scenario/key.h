#pragma once

#include "core/scenario/scenario.h"

namespace sodalab {

/// The table of a scenario that a key lies in.
enum class Group : std::uint8_t {
    Top,
    Game,
    Part,
    Parameter,
    Training,
    Data,
    Header,
    Row,
    Range,
    Values,
    Run,
    Coordinate,
    Rule,  // method.NAME
    Learner,
    Sweep,
    View
};

/// A setting's key taken apart, such as run.window, run.x0.2, params.a, learner.fast.eta_x or view.regret.log.
struct Key {
    Key(std::string whole);
    Key(const char* whole) : Key(std::string(whole)) {}

    /// Whether it is this setting of the engine's, and not a user's name that is spelt so.
    bool is(std::string_view setting) const { return name == setting && !isUsersName(); }
    bool isUsersName() const {
        return group == Group::Part || group == Group::Parameter || (group >= Group::Header && group <= Group::Values);
    }
    bool isStart() const { return is("x0") || is("y0"); }

    /// Of a start that has been set, counted from 0.
    std::size_t coordinateIndex() const { return coordinate.empty() ? 0 : std::stoul(coordinate) - 1; }

    std::string text;
    Group group = Group::Top;
    std::string name;        // of the setting, or of the parameter, part or column
    std::string owner;       // the view, the method or the learner; empty for all learners
    std::string coordinate;  // of a start, counted from 1
};

}  // namespace sodalab
