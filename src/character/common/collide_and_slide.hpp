#pragma once

#include "surefoot/math.hpp"
#include "surefoot/notes.hpp"

namespace surefoot {

/// Sweeps, responds to the hit, and sweeps again with what is left, until the move is done or `max_hits` are met.
///
/// `clip()` returns the whole move, projected onto the surfaces hit so far. `respond(advance, move, left)` handles a
/// hit and returns whether to go on. `left` is the fraction of the move still to be made, which a step up reduces.
template <class Mover, class Clip, class Respond>
void collide_and_slide(Mover& mover, Purpose purpose, double duration, int max_hits, const Clip& clip,
                       const Respond& respond) {
  double left = 1;
  for (int hits = 0; hits < max_hits && left > 0; ++hits) {
    const Vec3 move = clip();
    const auto advance = mover.advance(purpose, move * left, duration * left);
    if (!advance.hit) return;
    left *= 1 - advance.share;
    if (!respond(advance, move, left)) return;
  }
}

}  // namespace surefoot
