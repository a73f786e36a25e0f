#pragma once

#include "core/training/network.h"

namespace sodalab {

/// Lays the patch under each place of the kernel out as a row, so that a convolution is one matrix product.
void unrollPatches(const Layer& layer, int samples, const float* inputs, float* patches);
/// The transpose of that: adds each patch's values to the inputs that it was taken from.
void foldPatches(const Layer& layer, int samples, const float* patches, float* inputs);

}  // namespace sodalab
