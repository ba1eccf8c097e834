#pragma once

#include <array>
#include <cstddef>

#include "character/common/body_table.hpp"
#include "character/common/debug_trace.hpp"
#include "character/common/sleep_cache.hpp"
#include "character/common/step_output.hpp"
#include "character/common/tolerances.hpp"
#include "collision/facets.hpp"
#include "collision/prefetch_list.hpp"

namespace surefoot {

/// Buffers and caches. Nothing in here changes the result of a step.
struct ScratchData {
  explicit ScratchData(std::size_t bodies) : sleep_cache(bodies), prefetch_list(bodies) {}

  std::array<FacetBlock, FacetBatch::most_blocks> blocks;
  StepOutput output;
  DebugTrace trace;
  SlopeLimit slope;
  SleepCache sleep_cache;
  BodyTable<PrefetchList> prefetch_list;
};

}  // namespace surefoot
