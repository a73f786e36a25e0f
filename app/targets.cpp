#include "app/targets.h"

#include <set>

#include "core/support/error.h"
#include "core/support/files.h"

namespace sodalab {
namespace fs = std::filesystem;

void checkTargets(const std::vector<fs::path>& targets, const OpenedScenario& input) {
    std::set<fs::path> named;
    std::error_code ignored;
    for (const fs::path& target : targets) {
        if (target.empty() || target == "-" || fs::is_other(target, ignored)) continue;
        const auto isTarget = [&](const fs::path& read) { return fs::equivalent(target, read, ignored); };
        if (isTarget(input.file) || isTarget(input.scenario.data.file) || isTarget(input.scenario.training.data)) {
            throw InputError(target.string(),
                             "the run reads this file, and writing would replace it; choose another name or folder");
        }
        if (!named.insert(fs::weakly_canonical(fs::absolute(target, ignored), ignored)).second) {
            throw InputError(target.string(), "two outputs are named so; give each its own file");
        }
        const AtomicFile trial(target);
    }
}

}  // namespace sodalab
