#include "cli/level_argument.hpp"

#include <algorithm>
#include <vector>

#include "cli/output.hpp"
#include "io/text.hpp"
#include "level/characters.hpp"

namespace surefoot::cli {
namespace {

std::optional<Vec3> parse_point(std::string_view text) {
  std::vector<double> numbers;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    const auto number = io::parse_number(io::trim(text.substr(start, end - start)));
    if (!number) return std::nullopt;
    numbers.push_back(*number);
    start = end + 1;
  }
  if (numbers.size() != 3) return std::nullopt;
  return Vec3{numbers[0], numbers[1], numbers[2]};
}

}  // namespace

std::vector<Option> with_level(std::vector<Option> own, LevelArgument& argument) {
  own.push_back({"LEVEL", "", "A .level.json file, or a bare .glb, .gltf or .obj model", &argument.file});
  own.push_back(
      {"--spawn", "X,Y,Z", "Where the player's feet start (default: the level's, or open ground)", &argument.spawn});
  own.push_back({"--height", "H", "The player's height (default: the level's, or 1.8)", &argument.height});
  return own;
}

Result<Vec3> point_option(std::string_view name, std::string_view text) {
  if (const auto point = parse_point(text)) return *point;
  return Error{std::string(name) + " must be three numbers such as 0,1.5,-4, but is " + io::quote(text)};
}

Result<std::uint64_t> count_option(std::string_view name, std::string_view text, std::uint64_t least,
                                   std::uint64_t most) {
  const std::int64_t number = io::parse_integer(text).value_or(-1);
  const auto count = static_cast<std::uint64_t>(number);
  if (number >= 0 && count >= least && count <= most) return count;
  return Error{std::string(name) + " must be a whole number from " + std::to_string(least) + " to " +
               std::to_string(most) + ", but is " + io::quote(text)};
}

Result<Level> open_level(const LevelArgument& argument) {
  auto level = load_level(argument.file, input_files());
  if (!level) return level;
  if (argument.spawn) {
    const auto spawn = point_option("--spawn", *argument.spawn);
    if (!spawn) return spawn.error();
    level->player.position = *spawn;
    if (const auto error = validate(*level)) return Error{"--spawn does not suit " + error->message};
  }
  if (argument.height) {
    const double height = io::parse_number(*argument.height).value_or(0);
    if (height <= 0) return Error{"--height must be a number above 0, but is " + io::quote(*argument.height)};
    level::set_player_height(*level, height);
    if (const auto error = validate(*level)) return Error{"--height does not suit " + error->message};
  }
  return level;
}

}  // namespace surefoot::cli
