#include "ui/figures/equilibrium_marks.h"

#include "core/run/stability.h"

namespace sodalab {
namespace {

/// Within a tenth of the set, along each coordinate.
bool liesNear(std::span<const double> one, std::span<const double> other, const Set& set) {
    for (std::size_t k = 0; k < one.size(); ++k) {
        if (std::abs(one[k] - other[k]) > set.bounds()[k].width() / 10) return false;
    }
    return true;
}

}  // namespace

void addEquilibria(Figure& figure, const Scene& scene, const Placement& place) {
    const Arena& ofX = scene.arena(&Path::x);
    const Arena& ofY = scene.arena(&Path::y);
    if (ofX.isSlice() || ofY.isSlice()) return;
    struct Look {
        const char* legend;
        Marker marker;
        bool hollow;
    };
    constexpr auto looks = std::to_array<Look>({{"Nash point", Marker::Circle, false},
                                                {"minimax point", Marker::Diamond, false},
                                                {"degenerate equilibrium", Marker::Circle, true},
                                                {"flat, not minimax", Marker::Square, true}});
    const auto found =
        equilibriaOf(*scene.setup.problem, scene.window(), scene.round, Thoroughness::ForPictures, scene.job);
    // The legend also has the kinds of a few other rounds, so that it keeps its size as they come and go.
    const auto kinds = scene.cache.get<std::set<Equilibrium::Kind>>(
        "kinds of equilibria", scene.setup.plans[scene.focus].landscape(), {}, [&] {
            std::set<Equilibrium::Kind> seen;
            for (const double share : {0.13, 0.29, 0.47, 0.61, 0.83, 1.0}) {
                const int t = static_cast<int>(std::ceil(share * scene.setup.rounds));
                const auto then =
                    equilibriaOf(*scene.setup.problem, scene.window(), t, Thoroughness::ForPictures, scene.job);
                for (const Equilibrium& point : *then) seen.insert(point.kind);
            }
            return seen;
        });
    for (std::size_t number = 0; const auto& [legend, marker, hollow] : looks) {
        const auto kind = static_cast<Equilibrium::Kind>(number++);
        Curve marks{std::string(nameOf(kind)),
                    legend,
                    {.ink = Ink::Text, .marker = marker, .width = 4.6, .hollow = hollow},
                    {},
                    Curve::Kind::Cloud};
        marks.hasGhost = false;
        std::vector<const Equilibrium*> marked;
        for (const Equilibrium& point : *found) {
            const auto isBeside = [&](const Equilibrium* other) {
                return liesNear(point.x, other->x, scene.setup.problem->xSet) &&
                       liesNear(point.y, other->y, scene.setup.problem->ySet);
            };
            // Degenerate points may fill a whole line, which their marks would hide.
            if (point.kind != kind || (kind == Equilibrium::Kind::Degenerate && std::ranges::any_of(marked, isBeside)))
                continue;
            marked.push_back(&point);
            marks.points.push_back(place(ofX.locate(point.x), point.y.empty() ? Vec2{} : ofY.locate(point.y)));
        }
        if (!marks.points.empty() || kinds->contains(kind)) figure.curves.push_back(std::move(marks));
    }
}

}  // namespace sodalab
