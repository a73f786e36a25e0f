#include "ui/figures/equilibrium_marks.h"

#include "core/run/stability.h"

namespace sodalab {

void addEquilibria(Figure& figure, const Scene& scene, const Placement& place) {
    const Arena& ofX = scene.arena(&Path::x);
    const Arena& ofY = scene.arena(&Path::y);
    if (ofX.isSlice() || ofY.isSlice()) return;
    struct Look {
        const char* legend;
        Marker marker;
        bool hollow;
    };
    constexpr auto looks = std::to_array<Look>({{"Nash", Marker::Circle, false},
                                                {"minimax", Marker::Diamond, false},
                                                {"degenerate", Marker::Circle, true},
                                                {"neither", Marker::Square, true}});
    const auto found =
        equilibriaOf(*scene.setup.problem, scene.window(), scene.round, Thoroughness::ForPictures, scene.job);
    for (std::size_t number = 0; const auto& [legend, marker, hollow] : looks) {
        const auto kind = static_cast<Equilibrium::Kind>(number++);
        Curve marks{std::string(nameOf(kind)),
                    legend,
                    {.ink = Ink::Text, .marker = marker, .width = 4.6, .hollow = hollow},
                    {},
                    Curve::Kind::Cloud};
        marks.hasGhost = false;
        for (const Equilibrium& point : *found) {
            if (point.kind == kind)
                marks.points.push_back(place(ofX.locate(point.x), point.y.empty() ? Vec2{} : ofY.locate(point.y)));
        }
        if (!marks.points.empty()) figure.curves.push_back(std::move(marks));
    }
}

}  // namespace sodalab
