#include <filesystem>
#include <fstream>
#include <sstream>

#include "tests/support/support.h"

using namespace sodalab;
using namespace sodalab::test;

namespace {

/// A folder of core may include only itself and those before it, so there can be no cycle.
const std::vector<std::string> layers = {
    "support", "learner", "formula",   "data",     "toml",    "tape", "game",     "training", "solver",  "rule",
    "metrics", "vector",  "stability", "scenario", "problem", "run",  "measures", "sweep",    "document"};

/// The first include that points upwards, or "".
std::string breachIn(const std::string& folder, std::istream& source) {
    const auto own = std::ranges::find(layers, folder);
    if (own == layers.end()) return folder + " is not among the layers";
    for (std::string line; std::getline(source, line);) {
        const auto isIncluded = [&](const std::string& layer) {
            return line.starts_with("#include \"core/" + layer + "/");
        };
        if (line.starts_with("#include <Q") ||
            (line.starts_with("#include \"") && std::none_of(layers.begin(), own + 1, isIncluded)))
            return line;
    }
    return "";
}

}  // namespace

class LayersTest : public QObject {
    Q_OBJECT

private slots:
    void coreHasNoCycle() {
        int files = 0;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(dataPath("../../core"))) {
            if (entry.path().extension() != ".h" && entry.path().extension() != ".cpp") continue;
            std::ifstream source(entry.path());
            const std::string breach = breachIn(entry.path().parent_path().filename().string(), source);
            QVERIFY2(breach.empty(), (entry.path().string() + ": " + breach).c_str());
            ++files;
        }
        QVERIFY(files > 100);
    }

    void anIncludeThatPointsUpwardsIsFound() {
        for (const char* line :
             {"#include \"core/run/run.h\"", "#include \"ui/figures/figure.h\"", "#include <QString>"}) {
            std::istringstream source(std::string("#include \"core/game/set.h\"\n") + line);
            QCOMPARE(breachIn("scenario", source), line);
        }
    }
};

QTEST_APPLESS_MAIN(LayersTest)
#include "layers_test.moc"
