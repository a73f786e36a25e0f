#pragma once

#include <QTest>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/scenario/scenario.h"

namespace sodalab {
class WindowedGame;
struct Setup;
}  // namespace sodalab

namespace sodalab::test {

std::filesystem::path dataPath(const std::string& name);
std::string contentsOf(const std::filesystem::path& path);

/// f over x in [−2, 2] and y in [−2, 2], changed by KEY=VALUE assignments.
Scenario gameOf(const std::string& f, const std::vector<std::string>& assignments = {});
/// The lines under [game], and any tables after it.
Scenario gameFrom(const std::string& toml, const std::vector<std::string>& assignments = {});
/// One of the scenarios in data/reference.
Scenario reference(const std::string& name, const std::vector<std::string>& assignments = {});
const std::vector<std::string>& referenceNames();

/// The first learner's view of a game in the plane.
const WindowedGame& windowedOf(const Setup& setup);

/// The InputError's message, or "" if none is thrown.
std::string refusalOf(const std::function<void()>& action);

using Row = std::map<std::string, std::string>;
/// Of a table whose cells hold no commas.
std::vector<Row> rowsOf(const std::string& csv, char separator = ',');

/// Both return "" or what is wrong, for the macros below.
QString differenceOf(double actual, double expected, double relative, double absolute);
QString missingFrom(const std::string& text, const std::vector<std::string>& parts);

}  // namespace sodalab::test

#define CHECK_NEAR(actual, expected, relative, absolute) \
    QCOMPARE(sodalab::test::differenceOf(actual, expected, relative, absolute), QString())
#define CHECK_MENTIONS(text, ...) QCOMPARE(sodalab::test::missingFrom(text, {__VA_ARGS__}), QString())
