#include "ui/render/bands.h"

namespace sodalab {

Bands::Bands(const Field& field, const Theme& theme) : edges({-infinity}) {
    edges.insert(edges.end(), field.levels.begin(), field.levels.end());
    edges.push_back(infinity);
    for (std::size_t band = 0; band <= field.levels.size(); ++band) {
        colours.push_back(theme.reliefAt(static_cast<double>(band) / static_cast<double>(field.levels.size())));
    }
}

}  // namespace sodalab
