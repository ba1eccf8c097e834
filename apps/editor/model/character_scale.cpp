#include "editor/model/character_scale.hpp"

#include <array>
#include <charconv>

#include "io/text.hpp"

namespace surefoot::editor {

double round_as_typed(double number) {
  std::array<char, 32> digits{};
  const auto end = std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::general, 3);
  return io::parse_number({digits.data(), end.ptr}).value_or(number);
}

CharacterScale::CharacterScale(const Level& level)
    : scale_(settings_of(player_character(level)).height / CharacterSettings{}.height) {}

MeshShape wedge_mesh(const Vec3& size) {
  const double x = size.x / 2;
  const double z = size.z / 2;
  return {{{-x, 0, -z}, {x, 0, -z}, {x, 0, z}, {-x, 0, z}, {x, size.y, z}, {-x, size.y, z}},
          {{0, 1, 2}, {0, 2, 3}, {0, 5, 4}, {0, 4, 1}, {3, 2, 4}, {3, 4, 5}, {1, 4, 2}, {0, 3, 5}}};
}

}  // namespace surefoot::editor
