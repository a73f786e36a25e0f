#include "tests/support/support.h"

#include <fstream>
#include <sstream>

#include "core/problem/planar_landscape.h"
#include "core/run/setup.h"
#include "core/scenario/edit.h"
#include "core/scenario/input_files.h"
#include "core/scenario/reader.h"
#include "core/support/error.h"

namespace sodalab::test {
namespace {

Scenario changed(Scenario scenario, const std::vector<std::string>& assignments) {
    for (const std::string& assignment : assignments) applyAssignment(scenario, assignment);
    loadData(scenario);
    return scenario;
}

}  // namespace

std::filesystem::path dataPath(const std::string& name) {
    return std::filesystem::path(SODALAB_TEST_DATA) / name;
}

std::string contentsOf(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

Scenario gameOf(const std::string& f, const std::vector<std::string>& assignments) {
    Scenario scenario;
    scenario.game = {.f = f, .parts = {}, .x = {.range = {{-2, 2}}}, .y = {.given = Set::box({{-2, 2}})}};
    return changed(scenario, assignments);
}

Scenario gameFrom(const std::string& toml, const std::vector<std::string>& assignments) {
    return changed(parseScenario("[game]\n" + toml, "game.toml"), assignments);
}

Scenario reference(const std::string& name, const std::vector<std::string>& assignments) {
    return changed(readScenario(dataPath("reference/" + name + ".toml")), assignments);
}

const WindowedGame& windowedOf(const Setup& setup) {
    return dynamic_cast<const PlanarLandscape&>(*setup.plans[0].landscape()).windowed();
}

const std::vector<std::string>& referenceNames() {
    static const std::vector<std::string> names = {"drifting-well", "moving-ripple", "no-adversary", "orbit",
                                                   "pacific",       "periodic",      "wall"};
    return names;
}

std::string refusalOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "";
}

std::vector<Row> rowsOf(const std::string& csv, char separator) {
    const QStringList lines = QString::fromStdString(csv).remove('\r').split('\n', Qt::SkipEmptyParts);
    const QStringList headers = lines.value(0).split(separator);
    std::vector<Row> rows;
    for (qsizetype line = 1; line < lines.size(); ++line) {
        const QStringList cells = lines[line].split(separator);
        Row& row = rows.emplace_back();
        for (qsizetype i = 0; i < std::min(cells.size(), headers.size()); ++i)
            row[headers[i].toStdString()] = cells[i].toStdString();
    }
    return rows;
}

QString differenceOf(double actual, double expected, double relative, double absolute) {
    if (std::abs(actual - expected) <= std::max(absolute, relative * std::abs(expected))) return {};
    return QString("%1 is not %2").arg(actual, 0, 'g', 17).arg(expected, 0, 'g', 17);
}

QString missingFrom(const std::string& text, const std::vector<std::string>& parts) {
    for (const std::string& part : parts) {
        if (text.find(part) == std::string::npos) return QString("no '%1' in: %2").arg(part.c_str(), text.c_str());
    }
    return {};
}

}  // namespace sodalab::test
