#pragma once

#include <cstdint>
#include <memory>

#include "bench/contest.hpp"
#include "bench/library.hpp"

namespace surefoot::bench {

enum class QueryKind : std::uint8_t { short_cast, long_cast, ray };

/// Queries from the course's spawns, the same on any stage and new in each round. It counts the share that hit, and the
/// mean distance that is free.
[[nodiscard]] std::unique_ptr<Trial> query_trial(std::unique_ptr<Stage> stage, const Course& course, QueryKind kind,
                                                 const CharacterSettings& body, Clock clock);

}  // namespace surefoot::bench
