#include "core/scenario/player_spec.h"

namespace sodalab {
namespace {

template <class Item>
std::vector<Item> repeatedTo(std::vector<Item> items, int count) {
    items.resize(count, Item(items.front()));
    return items;
}

}  // namespace

int PlayerSpec::dimensions() const {
    const int listed =
        given.dimensions() > 1 ? given.dimensions() : std::max(given.dimensions(), static_cast<int>(range.size()));
    return listed == 1 ? size.value_or(1) : listed;
}

Set PlayerSpec::set() const {
    switch (given.shape()) {
        case Set::Shape::Walled: return Set::box(repeatedTo(given.bounds(), dimensions()));
        case Set::Shape::Ball: return Set::ball(repeatedTo(given.wholeCentre(), dimensions()), given.radius());
        case Set::Shape::Simplex: return given;
        default: return range.empty() ? Set() : Set::free(dimensions(), extent());
    }
}

Box PlayerSpec::extent() const {
    return range.empty() || given.shape() == Set::Shape::Simplex ? set().bounds() : repeatedTo(range, dimensions());
}

std::string PlayerSpec::nameOf(char player, int k) const {
    return k < std::ssize(labels) && !labels[k].empty() ? labels[k] : player + std::to_string(k + 1);
}

std::vector<double> wholeStart(const Set& set, std::vector<double> written) {
    return written.empty() ? set.wholeCentre() : repeatedTo(std::move(written), set.dimensions());
}

}  // namespace sodalab
