#include "core/tape/native_code.h"

#ifdef SODALAB_NATIVE
#include "core/tape/emitter_x64.h"
#endif

namespace sodalab {

std::shared_ptr<const NativeCode> NativeCode::of([[maybe_unused]] const Tape& tape,
                                                 [[maybe_unused]] const MemoryLayout& layout,
                                                 [[maybe_unused]] std::size_t lanes) {
#ifdef SODALAB_NATIVE
    constexpr std::size_t mostSlots = 10'000;  // longer code would not fit the processor's caches
    if (tape.kinds.size() > mostSlots) return nullptr;
    const std::lock_guard lock(tape.native->mutex);
    const auto [entry, added] = tape.native->byLanes.try_emplace(lanes);
    if (added) entry->second = emitX64(tape, layout);
    return entry->second;
#else
    return nullptr;
#endif
}

}  // namespace sodalab
