#include "core/game/game_oracle.h"

namespace sodalab {
namespace {

constexpr std::size_t ascentPass = 0;
constexpr std::size_t fullPass = 1;

void assign(Vector& target, double first, double second) {
    if (target.size() > 0) target[0] = first;
    if (target.size() > 1) target[1] = second;
}

}  // namespace

Vector toVector(const Vec2& value, int dimensions) {
    Vector result(dimensions);
    assign(result, value[0], value[1]);
    return result;
}

Vec2 toVec2(const Vector& value) {
    return {value.size() > 0 ? value[0] : 0, value.size() > 1 ? value[1] : 0};
}

GameOracle::GameOracle(const WindowedGame& game, const WindowNoise& noise)
    : ySet_(game.game().ySet()), runner_(game.game().tape(Game::Program::Learner), game.tables()), noise_(noise) {}

void GameOracle::setRound(int t) {
    round_ = t;
    runner_.setRound(t);
}

void GameOracle::gradient(const Point& at, Point& slope) {
    runner_.run(fullPass, toVec2(at.x), toVec2(at.y));
    const auto output = [&](std::size_t index) { return runner_.output(fullPass, index); };
    assign(slope.x, std::isfinite(output(4)) ? output(0) : undefined, output(1));
    assign(slope.y, output(2), output(3));
}

void GameOracle::gradientY(const Point& at, Vector& slope) {
    runner_.run(ascentPass, toVec2(at.x), toVec2(at.y));
    assign(slope, runner_.output(ascentPass, 0), runner_.output(ascentPass, 1));
}

// All the samples that an estimate holds were taken where the learner now stands, so their exact parts sum to ∇F.
void GameOracle::noisyGradient(const Point& at, Point& estimate) {
    gradient(at, estimate);
    const NoiseVector noise = noise_.inEstimate();
    std::size_t next = 0;
    for (double& coordinate : estimate.x) coordinate += noise[next++];
    for (double& coordinate : estimate.y) coordinate += noise[next++];
}

void GameOracle::slideEstimate(const Point& at, Point& estimate) {
    noise_.slide(round_);
    noisyGradient(at, estimate);
}

void GameOracle::redrawEstimate(const Point& at, int iteration, Point& estimate) {
    noise_.redraw(round_, iteration);
    noisyGradient(at, estimate);
}

void GameOracle::project(Vector& y) const {
    const Vec2 projected = ySet_.project(toVec2(y));
    assign(y, projected[0], projected[1]);
}

}  // namespace sodalab
