#include "ui/render/bands.h"

namespace sodalab {

Bands::Bands(const Field& field, const Theme& theme) : edges({-infinity}) {
    edges.insert(edges.end(), field.levels.begin(), field.levels.end());
    edges.push_back(infinity);
    for (std::size_t band = 0; band <= field.levels.size(); ++band) {
        const double share =
            static_cast<double>(band) / static_cast<double>(std::max<std::size_t>(1, field.levels.size()));
        colours.push_back(field.isTiled ? Theme::heatAt(share) : theme.reliefAt(share));
    }
}

}  // namespace sodalab
