#pragma once

#include <istream>
#include <optional>
#include <ostream>
#include <vector>

#include "support/player.hpp"

// An episode of the property test as plain data, so that a failure can be saved and played again without its seed.

namespace surefoot::tests {

/// What is done in one tick.
struct Action {
  struct Drive {
    std::size_t solid = 0;
    Vec3 velocity;
    Vec3 spin;
  };

  Input input;
  std::optional<Vec3> launch;
  /// A displacement for `move`, which then takes the place of `step`.
  std::optional<Vec3> shift;
  std::optional<Drive> drive;
};

struct Script {
  Scene scene;
  /// So many of the scene's last solids may move. The very last is then a plate that the body cannot get round.
  std::size_t moving_solids = 0;
  View view;
  Start start;
  std::vector<Action> actions;
};

/// As text that reads back exactly. Terrain is written as a mesh.
void write_script(std::ostream& out, const Script& script);
/// Nothing if the text is not a script. Lines that start with # are comments.
[[nodiscard]] std::optional<Script> read_script(std::istream& in);

}  // namespace surefoot::tests
