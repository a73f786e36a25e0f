#include <algorithm>
#include <cmath>
#include "core/training/dataset.h"

namespace sodalab {
namespace {

/// The second coordinate tells the classes apart without fail, but by less than an attack can move it.
std::array<double, 2> thinGap(int label, double n1, double n2, double /*uniform*/) {
    const double s = 2 * label - 1;
    return {s + 0.6 * n1, 0.15 * s + 0.03 * n2};
}

std::array<double, 2> ring(int label, double n1, double n2, double uniform) {
    const double radius = label == 0 ? std::sqrt(uniform) : std::sqrt(std::lerp(1.6 * 1.6, 2.4 * 2.4, uniform));
    const double angle = std::atan2(n2, n1);
    return {radius * std::cos(angle), radius * std::sin(angle)};
}

std::shared_ptr<const Dataset> inThePlane(const char* name, std::vector<std::string> classes, Dataset::Recipe recipe) {
    return std::make_shared<const Dataset>(
        Dataset{name, {{"ξ_1", -4, 4}, {"ξ_2", -4, 4}}, std::move(classes), 0, {}, {}, recipe});
}

}  // namespace

std::shared_ptr<const Dataset> toyDataset(const std::string& name) {
    static const std::array toys = {inThePlane("thin-gap", {"class −1", "class +1"}, thinGap),
                                    inThePlane("ring", {"disc", "ring"}, ring)};
    const auto found = std::ranges::find(toys, name, &Dataset::name);
    return found == toys.end() ? nullptr : *found;
}

}  // namespace sodalab
