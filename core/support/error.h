#pragma once

#include <stdexcept>
#include <stop_token>
#include <string>
#include <utility>

namespace sodalab {

/// A fault in what the user gave us. The place says where; the problem gives the cause and the cure.
class InputError : public std::runtime_error {
public:
    InputError(std::string place, std::string problem)
        : std::runtime_error(place.empty() ? problem : place + ": " + problem),
          place_(std::move(place)),
          problem_(std::move(problem)) {}

    const std::string& place() const { return place_; }
    const std::string& problem() const { return problem_; }

private:
    std::string place_;
    std::string problem_;
};

/// Unwinds a job whose result nobody wants any more.
class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("cancelled") {}
};

inline void throwIfCancelled(const std::stop_token& stop) {
    if (stop.stop_requested()) throw Cancelled();
}

}  // namespace sodalab
