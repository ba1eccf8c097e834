#pragma once

#include <cstddef>

#include "character/common/body_table.hpp"
#include "character/common/debug_trace.hpp"
#include "character/common/sleep_cache.hpp"
#include "character/common/step_output.hpp"
#include "character/common/tolerances.hpp"
#include "collision/facets.hpp"
#include "collision/prefetch_list.hpp"
#include "surefoot/allocator.hpp"

namespace surefoot {

/// Buffers and caches. Nothing in here changes the result of a step.
struct ScratchData : HookedObject {
  /// Enough for `place`, which seldom gathers much and writes only a few legs.
  ScratchData() : blocks(FacetBatch::most_blocks / 4), sleep_cache(1), prefetch_list(1) {}
  explicit ScratchData(std::size_t bodies)
      : blocks(FacetBatch::most_blocks), sleep_cache(bodies), prefetch_list(bodies) {
    output.reserve_for_steps();
  }

  HookedVector<FacetBlock> blocks;
  StepOutput output;
  DebugTrace trace;
  SlopeLimit slope;
  SleepCache sleep_cache;
  BodyTable<PrefetchList> prefetch_list;
};

}  // namespace surefoot
