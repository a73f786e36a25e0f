#pragma once

#include "core/metrics/variation.h"
#include "core/run/run.h"

namespace sodalab {

/// Adds the variation to runs. Its dear part, the supremum over x_range, depends on the game and w alone, so it is
/// shared between learners, ghosts and edits.
class Suprema {
public:
    /// Starts with those of the run and its ghosts, if there is one.
    explicit Suprema(const Run* run);

    /// With no `least` effort, it adds only what needs no new supremum. It settles the guarantees too.
    Run measured(Run run, std::optional<Effort> least, const Job& job);

private:
    void collect(const Run& run);

    std::map<std::shared_ptr<const Landscape>, std::shared_ptr<const VariationTrace>> best_;
};

}  // namespace sodalab
