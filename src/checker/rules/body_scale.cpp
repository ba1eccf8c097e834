#include <algorithm>
#include <cmath>

#include "checker/format.hpp"
#include "checker/rule.hpp"
#include "level/characters.hpp"

namespace surefoot::checker {
namespace {

// Each limit is several times larger or smaller than the default. That allows any style of game, but catches values
// that were tuned for a body of another size or are in another unit.

/// In body lengths a second.
constexpr double fastest_run = 10;
constexpr double slowest_run = 0.5;
/// In body lengths.
constexpr double highest_jump = 4;
/// In seconds, to fall one body length from rest.
constexpr double quickest_fall = 0.125;
constexpr double slowest_fall = 2;

void check_character(const CheckContext& context, const LevelCharacter& character, Findings& findings) {
  const CharacterSettings settings = settings_of(character);
  const CharacterSettings usual = CharacterSettings::for_height(settings.height);
  const auto add = [&](const std::string& cause, const std::string& field, double suggested) {
    Finding& finding = findings.emplace_back(context.new_finding(character));
    finding.cause = "It is " + format_brief(settings.height) + " tall and " + cause;
    finding.remedy =
        "Set \"" + field + "\" nearer to " + format_brief(suggested) + ", or leave it out to follow the height.";
  };

  // A speed or a gravity of 0 is deliberate, so it is not reported.
  const double long_body = settings.box_extents().front + settings.box_extents().back;
  const double pace = settings.run_speed / std::max(settings.height, long_body);
  if (pace > fastest_run || (pace > 0 && pace < slowest_run)) {
    add("runs at " + format_brief(settings.run_speed) + ", so it covers " + format_brief(pace) +
            " body lengths a second, where " + format_brief(usual.run_speed / usual.height) + " is usual.",
        "run_speed", usual.run_speed);
  }
  if (settings.jump_height > highest_jump * settings.height) {
    add("jumps " + format_brief(settings.jump_height) + " high, which is " +
            format_brief(settings.jump_height / settings.height) + " body lengths, where " +
            format_brief(usual.jump_height / usual.height) + " is usual.",
        "jump_height", usual.jump_height);
  }
  if (settings.gravity == 0) return;
  const auto fall_time = [](const CharacterSettings& body) { return std::sqrt(2 * body.height / body.gravity); };
  if (const double fall = fall_time(settings); fall < quickest_fall || fall > slowest_fall) {
    add("has a gravity of " + format_brief(settings.gravity) + ", so it falls one body length in " +
            format_brief(fall) + " seconds, where " + format_brief(fall_time(usual)) + " is usual.",
        "gravity", usual.gravity);
  }
}

void check_characters(CheckContext& context, Findings& findings) {
  for (const auto& character : level::characters_of(context.level())) check_character(context, character, findings);
}

}  // namespace

const RuleDefinition body_scale_rule{
    .info = {"body_scale", "a speed, a jump or a gravity that does not suit the body's size"},
    .on_level = check_characters};

}  // namespace surefoot::checker
