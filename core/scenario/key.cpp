#include "core/scenario/key.h"

namespace sodalab {

Key::Key(std::string whole) : text(std::move(whole)), name(text) {
    // A longer prefix comes before the shorter one that it starts with.
    static constexpr auto prefixes =
        std::to_array<std::pair<std::string_view, Group>>({{"game.where.", Group::Part},
                                                           {"game.", Group::Game},
                                                           {"params.", Group::Parameter},
                                                           {"training.", Group::Training},
                                                           {"data.columns.", Group::Header},
                                                           {"data.rows.", Group::Row},
                                                           {"data.ranges.", Group::Range},
                                                           {"data.values.", Group::Values},
                                                           {"data.", Group::Data},
                                                           {"run.", Group::Run},
                                                           {"method.", Group::Rule},
                                                           {"learner.", Group::Learner},
                                                           {"sweep.", Group::Sweep},
                                                           {"view.", Group::View}});
    for (const auto& [prefix, table] : prefixes) {
        if (group != Group::Top || !text.starts_with(prefix)) continue;
        group = table;
        name = text.substr(prefix.size());
    }
    const std::size_t dot = group == Group::Learner ? name.rfind('.') : name.find('.');
    if (dot == std::string::npos && group == Group::Rule) owner.swap(name);
    if (dot == std::string::npos) return;
    if (group == Group::Rule || group == Group::Learner || group == Group::View) {
        owner = name.substr(0, dot);
        name.erase(0, dot + 1);
    } else if (group == Group::Run && (name.starts_with("x0.") || name.starts_with("y0."))) {
        group = Group::Coordinate;
        coordinate = name.substr(dot + 1);
        name.resize(dot);
    }
}

}  // namespace sodalab
