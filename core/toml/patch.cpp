#include "core/toml/patch.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <tuple>
#include <utility>

#include "core/toml/outline.h"
#include "core/toml/parser.h"

namespace sodalab {
namespace {

/// Paths are dotted, and count the tables of a list: step.2.set.run.window.
std::string joined(const std::string& path, const std::string& key) {
    return path.empty() ? key : path + "." + key;
}

void index(const Value& value, const std::string& path, std::map<std::string, const Value*>& byPath) {
    byPath[path] = &value;
    for (std::size_t i = 0; i < value.items.size(); ++i) {
        const Value& item = value.items[i];
        if (value.kind == Value::Kind::Table) index(item, joined(path, item.key), byPath);
        if (value.kind == Value::Kind::List && item.kind == Value::Kind::Table)
            index(item, joined(path, std::to_string(i)), byPath);
    }
}

std::vector<std::string> pathsOf(const std::vector<TomlSection>& sections) {
    std::map<std::string, int> counts;
    std::vector<std::string> paths;
    for (const TomlSection& section : sections) {
        std::string& path = paths.emplace_back();
        for (const std::string& key : section.heading.path) {
            path = joined(path, key);
            if (section.isElement && &key == &section.heading.path.back()) ++counts[path];
            if (counts.contains(path)) path = joined(path, std::to_string(counts[path] - 1));
        }
    }
    return paths;
}

/// For each new table, the old one that it comes from: the likest pairs first, and of those the nearest.
std::vector<std::optional<std::size_t>> originsOf(const std::vector<Value>& old, const std::vector<Value>& now) {
    std::vector<std::tuple<double, std::size_t, std::size_t, std::size_t>> pairs;
    for (std::size_t j = 0; j < now.size(); ++j) {
        for (std::size_t i = 0; i < old.size(); ++i) {
            const auto isShared = [&](const Value& item) { return std::ranges::count(old[i].items, item) > 0; };
            const auto shared = static_cast<double>(std::ranges::count_if(now[j].items, isShared));
            const auto most = static_cast<double>(std::max({old[i].items.size(), now[j].items.size(), std::size_t{1}}));
            pairs.emplace_back(-shared / most, std::max(i, j) - std::min(i, j), j, i);
        }
    }
    std::ranges::sort(pairs);
    std::vector<std::optional<std::size_t>> origins(now.size());
    std::set<std::size_t> taken;
    for (const auto& [unlikeness, distance, j, i] : pairs) {
        if (!origins[j] && taken.insert(i).second) origins[j] = i;
    }
    return origins;
}

class Patcher {
public:
    Patcher(std::string_view written, std::string_view before, std::string_view after,
            const std::function<std::string(const std::string&)>& respell)
        : text_(written), model_(after), old_(parseToml(before, "")), new_(parseToml(after, "")), respell_(respell) {}

    std::string run() {
        std::set<std::string> lists;
        for (const TomlOutline* outline : {&text_, &model_}) {
            for (const TomlSection& section : outline->sections) {
                if (section.isElement && section.heading.path.size() == 1) lists.insert(section.heading.path[0]);
            }
        }
        for (const std::string& list : lists) alignList(list);
        index(old_, "", oldAt_);
        index(new_, "", newAt_);
        paths_ = pathsOf(text_.sections);
        for (std::size_t i = 0; i < paths_.size(); ++i) updateSection(text_.sections[i], paths_[i]);
        const std::vector<std::string> modelPaths = pathsOf(model_.sections);
        for (std::size_t i = 0; i < modelPaths.size(); ++i) {
            for (const TomlEntry& entry : model_.sections[i].entries)
                add(modelPaths[i], *newAt_.at(joined(modelPaths[i], entry.path[0])), model_.sections[i].heading);
        }
        return text_.text();
    }

private:
    std::string pathOf(std::string section, std::span<const std::string> keys) const {
        for (const std::string& key : keys) section = joined(section, key);
        return respell_(section);
    }

    bool isUnchanged(const std::string& path) const {
        return oldAt_.contains(path) == newAt_.contains(path) &&
               (!oldAt_.contains(path) || *oldAt_.at(path) == *newAt_.at(path));
    }

    /// Moves, removes and adds the tables of [[name]], each with its comments and inner tables, in the text and in the
    /// old settings alike.
    void alignList(const std::string& name) {
        const auto isInline = [&](const TomlEntry& entry) { return entry.path[0] == name; };
        if (std::ranges::any_of(text_.sections[0].entries, isInline)) return;
        if (old_.find(name) == nullptr) old_.with(name, Value::ofList({}));
        std::vector<Value>& old = std::ranges::find(old_.items, name, &Value::key)->items;
        const std::vector<Value> now = new_.find(name) != nullptr ? new_.find(name)->items : std::vector<Value>();

        std::vector<TomlSection> others;
        std::vector<std::vector<TomlSection>> tables;
        std::vector<std::size_t> places;  // of each table, among the others
        for (TomlSection& section : text_.sections) {
            const bool belongs = !section.heading.path.empty() && section.heading.path[0] == name;
            if (belongs && (section.heading.path.size() == 1 || tables.empty())) {
                if (!std::exchange(section.isElement, true) && now.size() > 1)
                    section.heading.text = "[[" + tomlKey(name) + "]]" + section.heading.after + "\n";
                tables.emplace_back();
                places.push_back(others.size());
            }
            (belongs ? tables.back() : others).push_back(section);
        }
        if (old == now) return;
        old.resize(tables.size());  // a default is not written
        std::vector<Value> aligned;
        std::size_t added = 0;
        for (const std::optional<std::size_t> origin : originsOf(old, now)) {
            const std::vector<TomlSection> table =
                origin ? tables[*origin]
                       : std::vector<TomlSection>{{{"\n", "[[" + tomlKey(name) + "]]\n", "", {name}}, true}};
            const std::size_t place =
                places.empty() ? others.size() : places[std::min(aligned.size(), places.size() - 1)] + added;
            others.insert(others.begin() + static_cast<std::ptrdiff_t>(place), table.begin(), table.end());
            added += table.size();
            aligned.push_back(origin ? old[*origin] : Value::ofTable());
        }
        old = std::move(aligned);
        text_.sections = std::move(others);
    }

    /// The comments of a key that goes stay behind.
    void updateSection(TomlSection& section, const std::string& path) {
        const auto drop = [](TomlEntry& entry) {
            entry.text = entry.inside + (entry.after.empty() ? "" : entry.after.substr(entry.after.find('#')) + "\n");
        };
        if (!isUnchanged(respell_(path)) && !newAt_.contains(respell_(path))) drop(section.heading);
        for (TomlEntry& entry : section.entries) {
            const std::string whole = pathOf(path, entry.path);
            written_.insert(whole);
            if (isUnchanged(whole)) continue;
            if (newAt_.contains(whole)) {
                entry.text = entry.inside + entry.key + "= " + tomlText(*newAt_.at(whole)) + entry.after + "\n";
            } else {
                drop(entry);
            }
        }
    }

    bool isInWrittenValue(const std::string& path) const {
        for (std::size_t dot = path.find('.'); dot != std::string::npos; dot = path.find('.', dot + 1)) {
            if (written_.contains(path.substr(0, dot))) return true;
        }
        return written_.contains(path);
    }

    void add(const std::string& table, const Value& value, const TomlEntry& heading) {
        const std::string path = joined(table, value.key);
        if (isUnchanged(path) || isInWrittenValue(path)) return;
        const auto inner = written_.lower_bound(path + ".");
        if (inner == written_.end() || !inner->starts_with(path + ".")) return insert(table, value, heading);
        if (value.kind == Value::Kind::Table) {
            for (const Value& item : value.items) add(path, item, heading);
        }
        for (std::size_t i = 0; value.kind == Value::Kind::List && i < value.items.size(); ++i) {
            for (const Value& item : value.items[i].items) add(joined(path, std::to_string(i)), item, heading);
        }
    }

    /// Under its table's heading, or after a key that reaches into that table with dots, or under a new heading.
    void insert(const std::string& table, const Value& value, const TomlEntry& heading) {
        const std::string line = tomlKey(value.key) + " = " + tomlText(value) + "\n";
        if (const auto own = std::ranges::find(paths_, table); own != paths_.end())
            return text_.sections[own - paths_.begin()].entries.push_back({"", line});
        for (std::size_t i = 0; i < paths_.size(); ++i) {
            for (TomlEntry& entry : text_.sections[i].entries) {
                std::string dotted;
                for (std::size_t keys = 1; keys < entry.path.size(); ++keys) {
                    dotted += tomlKey(entry.path[keys - 1]) + ".";
                    if (pathOf(paths_[i], std::span(entry.path).first(keys)) != table) continue;
                    entry.text += dotted + line;
                    return;
                }
            }
        }
        text_.sections.push_back({heading, false, {{"", line}}});
        paths_.push_back(table);
    }

    TomlOutline text_;
    TomlOutline model_;
    Value old_;
    Value new_;
    const std::function<std::string(const std::string&)>& respell_;
    std::map<std::string, const Value*> oldAt_;
    std::map<std::string, const Value*> newAt_;
    std::vector<std::string> paths_;  // of the text's sections
    std::set<std::string> written_;   // the paths of its keys
};

}  // namespace

std::string patchedToml(std::string_view written, std::string_view before, std::string_view after,
                        const std::function<std::string(const std::string&)>& respell) {
    return Patcher(written, before, after, respell).run();
}

}  // namespace sodalab
