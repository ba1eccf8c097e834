#include "cli/arguments.hpp"

#include <algorithm>
#include <vector>

#include "cli/output.hpp"
#include "io/text.hpp"
#include "level/characters.hpp"

namespace surefoot::cli {

std::vector<CommandOption> with_level(std::vector<CommandOption> own, LevelArgument& argument) {
  own.push_back({"LEVEL", "", "A .level.json file, or a bare .glb, .gltf or .obj model", &argument.file});
  own.push_back(
      {"--spawn", "X,Y,Z", "Where the player's feet start (default: the level's, or open ground)", &argument.spawn});
  own.push_back({"--height", "H", "The player's height (default: the level's, or 1.8)", &argument.height});
  return own;
}

std::vector<std::string> split_lists(const std::vector<std::string>& lists) {
  std::vector<std::string> items;
  for (const std::string_view list : lists) {
    for (std::size_t start = 0, end = 0; start <= list.size(); start = end + 1) {
      end = std::min(list.find(',', start), list.size());
      items.emplace_back(io::trim(list.substr(start, end - start)));
    }
  }
  return items;
}

Vec3 point_option(std::string_view name, std::string_view text) {
  if (const auto items = split_lists({std::string(text)}); items.size() == 3) {
    const auto x = io::parse_number(items[0]);
    const auto y = io::parse_number(items[1]);
    const auto z = io::parse_number(items[2]);
    if (x && y && z) return {*x, *y, *z};
  }
  throw Error{std::string(name) + " must be three numbers such as 0,1.5,-4, but is " + io::quote(text)};
}

double positive_option(std::string_view name, std::string_view text) {
  if (const double number = io::parse_number(text).value_or(0); number > 0) return number;
  throw Error{std::string(name) + " must be a number above 0, but is " + io::quote(text)};
}

std::uint64_t count_option(std::string_view name, std::string_view text, std::uint64_t least, std::uint64_t most) {
  const std::int64_t number = io::parse_integer(text).value_or(-1);
  const auto count = static_cast<std::uint64_t>(number);
  if (number >= 0 && count >= least && count <= most) return count;
  throw Error{std::string(name) + " must be a whole number from " + std::to_string(least) + " to " +
              std::to_string(most) + ", but is " + io::quote(text)};
}

unsigned thread_count(const std::optional<std::string>& text) {
  return text ? static_cast<unsigned>(count_option("--threads", *text, 1, 64)) : 0;
}

Level open_level(const LevelArgument& argument) {
  Level level = value_or_throw(load_level(argument.file, input_files()));
  if (argument.spawn) {
    level.player.position = point_option("--spawn", *argument.spawn);
    if (const auto error = validate(level)) throw Error{"--spawn does not suit " + error->message};
  }
  if (argument.height) {
    level::set_player_height(level, positive_option("--height", *argument.height));
    if (const auto error = validate(level)) throw Error{"--height does not suit " + error->message};
  }
  return level;
}

}  // namespace surefoot::cli
