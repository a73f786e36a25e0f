#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <algorithm>
#include <functional>
#include "core/support/vec2.h"
#include "core/sweep/outcome.h"

/// What a view shows, as plain values that know no toolkit. Titles and legends are HTML; names are plain text.
namespace sodalab {

/// A colour by its role. The theme gives it a value.
enum class Ink : std::uint8_t { Blue, Green, Vermilion, Purple, Orange, Sky, Olive, Grey, Text, Muted };
enum class Dash : std::uint8_t { Solid, Long, Short, DashDot };
enum class Marker : std::uint8_t { None, Circle, Diamond, Square, Triangle };

struct Style {
    Ink ink = Ink::Text;
    Dash dash = Dash::Solid;
    Marker marker = Marker::None;
    double width = 2;
    double strength = 1;  // below 1, faded towards the background
    bool hollow = false;  // its marker
};

/// A learner at one point of a sweep, which the mouse can read and open.
struct Spot {
    std::size_t point = 0;
    std::size_t learner = 0;  // of the scenario
    Fate fate = Fate::Pending;
    std::optional<Ink> ink{};  // of its basin

    bool operator==(const Spot&) const = default;
};

/// Points that rise in x, given by a function so that they take no memory of their own.
struct PointSource {
    std::size_t count = 0;
    std::function<Vec2(std::size_t)> at{};  // it owns what it reads

    /// How many points lie at or before x.
    std::size_t countUpTo(double x) const;
};

struct Curve {
    enum class Kind : std::uint8_t {
        Data,     // the axes fit it, and the playhead marks it
        Aside,    // drawn where it falls
        Level,    // a threshold: the axes fit it, and the playhead does not fade it
        Trail,    // a way with a direction
        Strokes,  // pairs of points, each an arrow
        Scatter,  // spots with no line, which the axes fit
        Cloud,    // a marker at each point, whose radius is the width if that is large
        Links,    // pairs of points, each joined by a line
        Area,     // a share of a whole, drawn as its band
    };

    std::string name;
    std::string legend;  // empty: no entry
    Style style;
    std::vector<Vec2> points;  // one that is not finite is a gap
    Kind kind = Kind::Data;
    std::string remark{};    // follows the legend's entry: " reaches 61"
    std::string total{};     // follows it too, where the plot has room
    bool foretells = false;  // the remark gives away how the run ends
    bool hasGhost = true;    // a pinned run draws its own beside it
    std::size_t faded = 0;   // so many of a trail's first points are long past, and drawn thinly
    PointSource whole{};     // all the points of a very long curve, whose `points` are then only its outline

    std::vector<Spot> spots{};     // in a sweep, one for each point; one with no value stands at the top edge
    std::vector<Interval> band{};  // in a sweep with seeds, the least and the greatest value at each point;
                                   // of an Area, its edges

    bool isLine() const { return kind <= Kind::Level; }
    /// All the points, whether the curve is long or not. It must not outlive the curve.
    PointSource everyPoint() const;
    /// The point at or last before x, if the points rise in x.
    std::optional<Vec2> pointUpTo(double x) const;
};

/// A learner's way through the present round. The playhead moves its marker along it.
struct Track {
    struct Stop {
        double halfStep;
        Vec2 point;
        Vec2 aim{undefined, undefined};    // where the step led before the projection, if that bit
        Vec2 trial{undefined, undefined};  // where it took its gradient from, if it looked ahead
    };

    std::string name;
    std::string legend;
    Style style;
    std::vector<Stop> stops;
    bool drawsLine = true;
    bool leads = false;  // its step is the one drawn as an arrow

    Vec2 at(double halfStep) const;
};

/// Values on a grid, drawn as filled contours or as tiles.
struct Field {
    std::string name;
    std::string symbol;
    std::vector<double> xs;  // rising
    std::vector<double> ys;
    std::vector<double> values;  // x runs fastest
    std::vector<double> levels;  // rising
    std::vector<Spot> spots{};   // in a sweep, one for each value
    bool isTiled = false;

    /// Bilinear; undefined outside the grid.
    double at(const Vec2& point) const;
};

/// Where a classifier answers with one class.
struct Region {
    std::string legend;
    Ink ink;
    Field lead;  // the class's logit less the largest of the others
};

/// Small pictures in rows, in place of axes. A plot shows as many columns as it has room for.
struct Sheet {
    struct Picture {
        std::vector<float> pixels;  // row by row from the top
        std::string caption{};      // under it
        bool isWrong = false;
    };
    struct Row {
        std::string name;
        std::string heading;
        std::vector<Picture> pictures{};
        double gain = 0;  // 0: the pixels are greys from 0 to 1. Else they have signs, and are magnified so much
    };

    int width = 0;  // of each picture
    int height = 0;
    std::vector<std::string> columnHeadings;
    std::vector<Row> rows;
};

struct Dates;

struct Axis {
    std::string name;
    std::string title;
    std::optional<Interval> limits{};  // empty until fitted to the curves
    bool log = false;
    bool mayBeLog = false;
    bool whole = false;           // its ticks are whole numbers
    bool fitted = false;          // the limits came from the curves, not from the view or the user
    std::vector<double> ticks{};  // in place of round ones, while two or more are in sight

    std::shared_ptr<const Dates> dates{};  // of the rounds that it counts; its labels show them

    std::string shownTitle() const { return dates ? "date" : title; }
};

/// For a quantity from 0 up, which the user may put on a logarithmic scale.
inline Axis amountAxis(std::string name, std::string title, bool startsLog = false) {
    return {.name = std::move(name), .title = std::move(title), .log = startsLog, .mayBeLog = true};
}

/// Where a surface is seen from, in degrees.
struct Camera {
    double azimuth = -32;
    double elevation = 36;

    bool operator==(const Camera&) const = default;
};

/// The name of a corner, which stands beside it, away from the figure's middle.
struct Corner {
    Vec2 point;
    std::string label;
};

/// A legend's entry for tiles.
struct Patch {
    std::string legend;
    Spot look;
};

/// The learners and the pinned runs. A page with several plots names them once, above all of these.
struct RunLegend {
    std::vector<std::pair<std::string, Style>> entries;
    std::string note;  // on learners that hide each other

    bool names(const std::string& legend) const {
        return std::ranges::count(entries, legend, &std::pair<std::string, Style>::first) > 0;
    }
};

struct Figure {
    /// What the horizontal axis counts, if the playhead lies on it. With Points, each curve has a point for each round.
    enum class Clock : std::uint8_t { None, Rounds, Iterations, Points };
    /// What a click in it sets of the start.
    enum class Start : std::uint8_t { None, Both, X, Y };

    std::string title;
    Axis x;
    Axis y;
    Clock clock = Clock::None;
    int round = 0;  // the round that it shows; 0 if it shows all

    std::shared_ptr<const Field> field;
    std::optional<Camera> camera;  // with one, the field is a surface and the curves lie on it
    Axis z;
    std::shared_ptr<const std::vector<Region>> regions;
    std::shared_ptr<const Sheet> sheet;
    std::vector<Curve> curves;
    std::vector<Track> tracks;
    std::vector<Patch> patches;
    std::shared_ptr<const RunLegend> runs;
    /// What to say of a spot: labels and values, in HTML. Only a sweep's figure has it.
    std::function<std::vector<std::pair<std::string, std::string>>(const Spot&)> describe;
    std::vector<Vec2> boundary;      // the edge of the players' sets
    std::vector<Corner> corners;     // with them, it has no axes and nothing outside the boundary
    std::optional<Interval> shaded;  // the first w rounds
    std::vector<Vec2> starts;
    Start start = Start::None;
    /// The start of x, and that of y, that a point of it stands for. One that it does not set is empty.
    std::function<std::array<std::vector<double>, 2>(const Vec2&)> startAt;
    bool takesGhosts = true;
    bool keepsShape = false;        // where its axes span about as much, a unit is as long on both
    bool showsStep = false;         // the leading track's last half-step, as an arrow
    bool showsTotals = false;       // even where the plot is small
    bool hidesFuture = false;       // what lies past the playhead is blank, not faint
    bool linesUpWithField = false;  // it leaves room for a colour bar, to share an axis with the figure above

    std::string tag;      // beside the title: "provisional"
    std::string message;  // in place of curves, when there are none to draw
};

/// The figures of one view, side by side.
struct ViewFigures {
    std::string view;
    std::vector<Figure> figures;
};

/// A place in a run. The learners take their iterations side by side, and one that is done waits for the others.
struct Moment {
    int round = 1;
    double halfStep = 0;

    /// For what shows another round. The next round's figures may be a frame late; their start is this round's end, so
    /// the motion stays whole.
    double halfStepIn(int shown) const { return round == shown ? halfStep : (round > shown ? infinity : 0); }
    bool operator==(const Moment&) const = default;
};

}  // namespace sodalab
