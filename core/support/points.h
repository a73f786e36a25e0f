#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/support/vec2.h"

namespace sodalab {

/// Points of any one number of dimensions. They are kept as pairs of coordinates, which is what plots read.
class Points {
public:
    Points() = default;
    explicit Points(int dimensions) : dimensions_(dimensions), stride_(std::max(1, (dimensions + 1) / 2)) {}

    std::size_t size() const { return pairs_.size() / stride_; }
    void reserve(std::size_t count) { pairs_.reserve(count * stride_); }
    void add(std::span<const double> point) {
        for (std::size_t k = 0; k < 2 * stride_; k += 2)
            pairs_.push_back(firstTwo(point.subspan(std::min(k, point.size()))));
    }

    /// Undefined if there is no such point.
    double coordinate(std::size_t point, int k) const {
        return point < size() ? pairs_[point * stride_ + k / 2][k % 2] : undefined;
    }
    std::vector<double> whole(std::size_t point) const {
        std::vector<double> coordinates(dimensions_);
        for (int k = 0; k < dimensions_; ++k) coordinates[k] = coordinate(point, k);
        return coordinates;
    }
    /// A point's first two coordinates.
    const Vec2& operator[](std::size_t point) const { return pairs_[point * stride_]; }
    const Vec2& back() const { return (*this)[size() - 1]; }
    /// In up to two dimensions, the points themselves.
    std::span<const Vec2> pairs() const { return pairs_; }

    bool operator==(const Points&) const = default;

private:
    int dimensions_ = 0;
    std::size_t stride_ = 1;
    std::vector<Vec2> pairs_;
};

}  // namespace sodalab
