#include "core/problem/landscape.h"

namespace sodalab {

std::shared_ptr<const Equilibria> Landscape::equilibria(const Set& xSet, const Set& ySet, int t,
                                                        Thoroughness thoroughness, const Job& job) const {
    auto& [round, kept] = lastFound_[static_cast<std::size_t>(thoroughness)];
    if (const std::lock_guard lock(mutex_); round == t) return kept;
    const auto game = oracle(xSet, ySet, job);
    game->setRound(t);
    auto found = std::make_shared<const Equilibria>(findEquilibria(*game, xSet, ySet, thoroughness, job));
    const std::lock_guard lock(mutex_);
    round = t;
    return kept = std::move(found);
}

}  // namespace sodalab
