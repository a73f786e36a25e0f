#pragma once

#include "core/tape/native_code.h"

namespace sodalab {

/// AVX2 code for the System V calling convention. Null if the system refuses to make memory executable.
std::shared_ptr<const NativeCode> emitX64(const Tape& tape, const MemoryLayout& layout);

}  // namespace sodalab
