#pragma once

#include "character/body.hpp"

namespace surefoot {

/// The quick test that begins every step. `ground` is what the body stood on, if anything.
[[nodiscard]] bool is_in_overlap(Body& body, ObjectId ground);

/// Leaps to the nearest free place, which may be where the body is. It looks no further than the body's height and
/// never passes through a wall. Returns false, leaving the body in place, if there is none.
[[nodiscard]] bool escape_overlap(Body& body);

}  // namespace surefoot
