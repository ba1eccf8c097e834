#pragma once

namespace surefoot {

/// A run along +Z past a coin to a flag, beside a tower that gives a picture something to show.
inline constexpr const char* lane_level = R"({"format": 1, "player": {"position": [0, 0, 0]}, "objects": [
  {"name": "floor", "shape": {"type": "box", "size": [60, 1, 60]}, "position": [0, -0.5, 0]},
  {"name": "tower", "shape": {"type": "box", "size": [3, 8, 3]}, "position": [3, 4, 3]},
  {"name": "coin 1", "role": "pickup", "shape": {"type": "sphere", "radius": 0.3}, "position": [0, 1, 3]},
  {"name": "thorn", "role": "hazard", "near_miss": 1, "shape": {"type": "sphere", "radius": 0.2}, "position": [-1, 1, 6]},
  {"name": "flag", "role": "goal", "needs": ["coin 1"], "shape": {"type": "box", "size": [2, 2, 1]}, "position": [0, 1, 12]}],
  "rules": [{"on": "pickup", "points": 10}, {"on": "near_miss", "points": 50}]})";

inline constexpr const char* deck_model = "v -9 2 -9\nv -9 2 9\nv 9 2 9\nv 9 2 -9\nf 1 2 3 4\n";

}  // namespace surefoot
