#include "core/game/sampler.h"

namespace sodalab {

void Sampler::place(int t, std::span<const Vec2> x) {
    count_ = x.size();
    if (count_ == 1) {
        if (!point_) point_ = std::make_unique<PointRunner>(tape_, tables_);
        point_->setRound(t);
        x_ = x[0];
    } else {
        if (!batch_) batch_ = std::make_unique<BatchRunner>(tape_, tables_);
        batch_->place(t, x);
    }
}

void Sampler::run(std::span<const Vec2> y) {
    if (count_ == 1) {
        point_->run(0, x_, y[0]);
    } else {
        batch_->run(0, y);
    }
}

void Sampler::run(const Vec2& y) {
    run(std::span(&y, 1));  // a batch repeats its last point
}

}  // namespace sodalab
