#include "core/scenario/reader.h"

#include <fmt/core.h>

#include "core/data/data_file.h"
#include "core/scenario/edit.h"
#include "core/scenario/input_files.h"
#include "core/scenario/method_settings.h"
#include "core/scenario/settings.h"
#include "core/scenario/training_source.h"
#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/limits.h"
#include "core/support/text.h"
#include "core/toml/parser.h"

namespace sodalab {
namespace {

class Reader {
public:
    Reader(std::string_view text, const std::string& source) : text_(text), input_(scanToml(text, source, true)) {
        scenario_.origins.source = source;
    }

    Scenario read() {
        const Value document = parseToml(input_, scenario_.origins.source);
        if (const Value* format = document.find("format")) at(*format, "format", [&] { checkFormat(*format); });
        if (const Value* methods = document.find("method")) at(*methods, "method", [&] { readMethods(*methods); });
        for (const Value& item : document.items) {
            if (item.key != "format" && item.key != "resolved" && item.key != "method")
                at(item, item.key, [&] { readTopLevel(item); });
        }
        matchLearnersOfViews(scenario_);
        if (const Value* table = document.find("resolved"))
            at(*table, "resolved", [&] { readResolved(scenario_, *table, text_); });
        return std::move(scenario_);
    }

private:
    std::string placeOf(const Value& value, const std::string& key) const {
        return fmt::format("{}, line {}, {}", scenario_.origins.source, value.line, key);
    }

    /// Gives a place to any fault in `work` that has none yet.
    void at(const Value& value, const std::string& key, const std::function<void()>& work) {
        try {
            work();
            scenario_.origins.places[key] = placeOf(value, key);
        } catch (const InputError& error) {
            if (!error.place().empty()) throw;
            throw InputError(placeOf(value, key), error.problem(), error.interpretations());
        }
    }

    static void checkFormat(const Value& value) {
        const double format = codec::number(value, codec::wholeIn(1, infinity));
        if (format <= scenarioFormat) return;
        throw InputError("", fmt::format("this file has the newer format {}, and this sodalab reads up to format {}; "
                                         "update sodalab",
                                         format, scenarioFormat));
    }

    void readTopLevel(const Value& item) {
        if (item.key == "learner") return readLearners(item);
        if (item.key == "step") return readSteps(item);
        if (item.key == "params") {
            codec::requireTable(item, "a table under [params]");
            for (const Value& entry : item.items) {
                at(entry, "params." + entry.key, [&] { defineParameter(scenario_, entry.key, entry); });
            }
            return;
        }
        for (const std::string player : {"x_", "y_"}) {
            refuseBoth(item, player + "box", player + "ball");
            for (const char* other : {"box", "ball"}) refuseBoth(item, player + other, player + "simplex");
        }
        refuseBoth(item, "file", "values");
        readEntry(item, item.key);
    }

    void refuseBoth(const Value& table, const std::string& one, const std::string& other) const {
        if (table.find(one) == nullptr || table.find(other) == nullptr) return;
        throw InputError(placeOf(*table.find(other), table.key + "." + other),
                         fmt::format("{} and {} exclude each other; remove one", one, other));
    }

    /// In double quotes, TOML takes the start of \frac, \times or \nu for a control character.
    void refuseSwallowedLatex(const Value& formula, const std::string& key) const {
        if (formula.text.find_first_of("\b\f\n\r\t") == std::string::npos) return;
        const std::string_view line = lineOf(input_.text, static_cast<std::size_t>(formula.line));
        for (std::size_t at = line.find('\\'); at < line.size() && at + 2 < line.size(); at = line.find('\\', at + 2)) {
            const bool escape = std::string_view("bfnrt").find(line[at + 1]) != std::string_view::npos;
            if (!escape || line[at + 2] < 'a' || line[at + 2] > 'z' || line.find('"') > at) continue;
            throw InputError(placeOf(formula, key),
                             "in double quotes a backslash starts an escape; put LaTeX in single quotes: '…'");
        }
    }

    void readEntry(const Value& value, const std::string& key) {
        const Key parsed = key;
        if (key == "game.f" || parsed.group == Group::Part) refuseSwallowedLatex(value, key);
        if (parsed.group == Group::Part) return at(value, key, [&] { definePart(scenario_, parsed.name, value); });
        if (parsed.group == Group::Values && value.kind == Value::Kind::List && input_.columns.contains(value.line))
            return at(value, key, [&] { defineColumn(scenario_, parsed.name, input_.columns.at(value.line)); });
        const bool isView = key == "view." + value.key;
        const bool isTable = isView || key == "game" || key == "game.where" || key == "data" || key == "data.columns" ||
                             key == "data.values" || key == "data.ranges" || key == "run" || key == "training" ||
                             key == "sweep" || key == "view";
        if (!isTable) return applySetting(scenario_, parsed, value, placeOf(value, key));
        at(value, key, [&] { codec::requireTable(value, fmt::format("a table under [{}]", key)); });
        if (isView) scenario_.views.try_emplace(value.key);  // so that its name is checked even with no keys
        for (const Value& item : value.items) readEntry(item, key + "." + item.key);
    }

    /// A lone [learner] is taken for [[learner]].
    static std::vector<Value> tablesOf(const Value& list) {
        std::vector<Value> tables = list.kind == Value::Kind::List ? list.items : std::vector{list};
        for (const Value& table : tables) codec::requireTable(table, fmt::format("tables under [[{}]]", list.key));
        return tables;
    }

    void readLearners(const Value& list) {
        scenario_.learners.clear();
        for (const Value& table : tablesOf(list)) {
            LearnerSpec& learner = scenario_.learners.emplace_back();
            learner.follow(*findAlgorithm(learner.algorithm->key, scenario_.methods));
            for (const Value& item : inOrderOfReading(table)) {
                at(item, fmt::format("learner {}, {}", scenario_.learners.size(), item.key),
                   [&] { applyLearnerSetting(scenario_, learner, item.key, item); });
            }
        }
    }

    void readMethods(const Value& methods) {
        constexpr const char* form = "each method under a heading with its name, such as [method.mine]";
        codec::requireTable(methods, form);
        for (const Value& table : methods.items) {
            const std::string key = "method." + table.key;
            MethodSpec spec{table.key};
            at(table, key, [&] { codec::requireTable(table, form); });
            for (const Value& item : table.items)
                at(item, key + "." + item.key, [&] { setOnMethod(spec, item.key, item); });
            at(table, key, [&] { putMethod(scenario_, std::move(spec)); });
        }
    }

    void readSteps(const Value& list) {
        for (const Value& table : tablesOf(list)) {
            LessonStep& step = scenario_.steps.emplace_back();
            for (const Value& item : table.items) {
                at(item, fmt::format("step {}, {}", scenario_.steps.size(), item.key),
                   [&] { findSetting(stepSettings(), item.key).set(step, item); });
            }
        }
    }

    std::string_view text_;
    ScannedToml input_;
    Scenario scenario_;
};

}  // namespace

Scenario parseScenario(std::string_view text, const std::string& source, const std::filesystem::path& folder) {
    Scenario scenario = Reader(text, source).read();
    if (!scenario.data.file.empty()) scenario.data.file = folder / scenario.data.file;
    const auto fromFolder = [&](const std::filesystem::path& path) { return folder / path; };
    if (!scenario.training.holdsTable) scenario.training.data = withDataPath(scenario.training.data, fromFolder);
    forEachDataPath(scenario, fromFolder);
    return scenario;
}

Scenario readScenario(const std::filesystem::path& path) {
    const std::string text = readTextFile(path, "scenario file", limits::scenarioBytes);
    if (!isUtf8(text)) {
        const std::string mended = fromEncoding(text, "UTF-8").value_or("");
        const auto line = 1 + std::ranges::count(mended.substr(0, mended.find("\uFFFD")), '\n');
        throw InputError(fmt::format("{}, line {}", path.string(), line),
                         "this is not UTF-8, as a scenario must be; save the file as UTF-8");
    }
    return parseScenario(text, path.string(), path.parent_path());
}

}  // namespace sodalab
