#pragma once

#include <functional>

#include "core/game/sampler.h"
#include "core/tape/enclosure_runner.h"

namespace sodalab {

/// Finds the maximum of F_{t,w}(x, ·) over Y, however narrow or rough its peak. It halves Y into boxes, and drops each
/// box in which interval arithmetic shows that F cannot beat the best point so far. One for each thread.
class BoxSearch {
public:
    /// A picture asks for thousands of maxima, and can do without their last digits.
    enum class Care : std::uint8_t { ForPictures, ForScores };

    struct Top {
        Vec2 y{};
        double value = -infinity;
    };

    BoxSearch(const WindowedGame& game, Care care, const Job& job = {});

    /// `guess` is kept unless another point beats it. The result is undefined if F has no value or no upper limit in Y.
    Top highest(int t, const Vec2& x, const Vec2& guess);

    /// Values of F that differ by less than this were taken as equal in the last search.
    double slack() const { return slack_; }

private:
    struct Cell {
        Sides sides;
        double ceiling;  // no value of F in it is higher
    };

    Top topAt(const Vec2& y);
    void search(const Sides& whole, Top& best);
    double ceilingOf(Sides& sides, Top& best);
    double taylorCeiling(const Sides& sides, const Top& around, bool smooth);
    Top climbed(const Top& start);
    Top alongCrease(const Top& start);
    Top onChord(double y1, double y2);
    Top narrowed(Top top, double reach, const std::function<Top(double y1)>& topOver) const;
    Texture textureNear(const Vec2& y, double share);
    bool isPole(const Top& top);

    const Set& set_;
    Care care_;
    Job job_;
    Sampler value_;
    Sampler ascent_;
    EnclosureRunner values_;
    EnclosureRunner ascents_;
    Sides whole_;
    std::vector<Cell> heap_;
    double slack_ = 0;
};

}  // namespace sodalab
