#include "game/own_modes.hpp"

#include <algorithm>

#include "io/errors.hpp"
#include "io/suggestions.hpp"
#include "io/text.hpp"
#include "level/validate.hpp"
#include "surefoot/modes.hpp"

namespace surefoot::game {
namespace {

/// A trace holds the name as it is.
bool is_plain_name(std::string_view name) {
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
  };
  return !name.empty() && std::ranges::all_of(name, is_plain);
}

Result<std::vector<std::string_view>> mode_names(const Level& level) {
  std::vector<std::string_view> names;
  for (const auto& mode : level.modes) {
    const std::string place = "modes[" + std::to_string(names.size()) + "]: ";
    if (!mode) return Error{place + "is null"};
    const std::string_view name = mode->name();
    if (!is_plain_name(name))
      return Error{place + "its name must be letters, digits and underscores, but is " + io::quote(name)};
    if (std::ranges::count(names, name) > 0)
      return Error{place + "another mode is called " + io::quote(name) + " already"};
    names.push_back(name);
  }
  return names;
}

/// The error does not say which character it is about.
std::optional<Error> give_modes(CharacterSettings& settings, std::span<const std::string_view> wanted,
                                const Level& level, std::span<const std::string_view> names) {
  if (wanted.size() > max_modes)
    return Error{"has more than the limit of " + std::to_string(max_modes) + " modes", ErrorCode::over_limit};
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const std::size_t index = std::ranges::find(names, wanted[i]) - names.begin();
    if (index == names.size()) {
      const std::string advice = names.empty() ? "play the level in the game that it was made for. A built-in ability "
                                                 "is a field of the character instead"
                                               : io::suggestion(wanted[i], names);
      return Error{"this program has no movement mode called " + io::quote(wanted[i]) + "; " + advice,
                   ErrorCode::unsupported};
    }
    if (std::ranges::count(wanted, wanted[i]) > 1) return Error{io::quote(wanted[i]) + " is given twice"};
    settings.modes.at(i) = level.modes[index].get();
  }
  return validate(settings);
}

}  // namespace

std::optional<Error> attach_own_modes(GameData& game, const Level& level) {
  const auto names = mode_names(level);
  if (!names) return io::in_file(level.file, names.error());
  game.compiled.modes = level.modes;
  for (std::size_t i = 0; i < game.compiled.characters.size(); ++i) {
    CompiledCharacter& character = game.compiled.characters[i];
    std::vector<std::string_view> wanted = *names;
    if (i < level.characters.size() && level.characters[i].modes) {
      wanted.assign(level.characters[i].modes->begin(), level.characters[i].modes->end());
    }
    if (const auto error = give_modes(character.settings, wanted, level, *names)) {
      const level::JsonPath path = level::JsonPath().field("characters").field(character.name).field("modes");
      return level::to_error({path, error->message, error->code}, level.file);
    }
  }
  return std::nullopt;
}

}  // namespace surefoot::game
