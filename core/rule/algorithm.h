#pragma once

#include <algorithm>
#include <memory>
#include <set>
#include <span>

#include "core/learner/method.h"
#include "core/rule/method_spec.h"

namespace sodalab {

/// A method as scenarios choose it: a rule, and for some a fast path in C++ that gives the same numbers. Immutable.
class Algorithm : public Description {
public:
    explicit Algorithm(MethodSpec given, const std::optional<Method>& fastPath = {});
    Algorithm(const Algorithm&) = delete;  // its description points into its spec

    bool takes(Knob knob) const { return std::ranges::count(knobs, knob) > 0; }
    /// Where the learner has a stop test.
    bool isCoveredBy(int theorem) const { return std::ranges::count(theorems, theorem) > 0; }
    /// question(method), whatever the method's type.
    auto ask(auto question) const { return std::visit(question, method); }
    /// Those that a learner can set. A fast path has settings in their place.
    std::span<const MethodParameter> parameters() const {
        return hasFastPath ? std::span<const MethodParameter>() : spec.parameters;
    }

    const MethodSpec spec;
    const bool hasFastPath;
    const Method method;                   // the fast path, or else one with a rule's stop test
    const std::set<std::string> counters;  // the parameters that are whole, since a loop runs up to them
};

/// A shared Algorithm that compares by value.
class AlgorithmRef {
public:
    explicit AlgorithmRef(MethodSpec spec, const std::optional<Method>& fastPath = {})
        : shared_(std::make_shared<const Algorithm>(std::move(spec), fastPath)) {}

    const Algorithm& operator*() const { return *shared_; }
    const Algorithm* operator->() const { return shared_.get(); }
    bool operator==(const AlgorithmRef& other) const {
        return shared_ == other.shared_ || (shared_->hasFastPath == other->hasFastPath && shared_->spec == other->spec);
    }

private:
    std::shared_ptr<const Algorithm> shared_;
};

}  // namespace sodalab
