#pragma once

#include "character/body.hpp"

namespace surefoot {

/// The quick test that begins every step. It does not notice a body that is deep inside a closed mesh.
[[nodiscard]] bool is_in_overlap(Body& body);

/// Leaps to the nearest free place, which may be where the body is. It looks no further than the body's height and
/// never passes through a wall. Returns false, leaving the body in place, if there is none.
[[nodiscard]] bool escape_overlap(Body& body);

}  // namespace surefoot
