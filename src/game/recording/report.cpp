#include "game/recording/report.hpp"

namespace surefoot::recording {
namespace {

std::string what_changed(const Recording& recording, const Verdict& verdict) {
  if (!verdict.simulation_changed) return verdict.level_changed ? "the level changed" : "";
  return std::string(verdict.level_changed ? "the level changed, and " : "") + "the simulation changed from version " +
         std::to_string(recording.simulation) + " to " + std::to_string(simulation_version());
}

std::string part_line(const std::string& part, const std::optional<std::uint64_t>& tick) {
  return part + (tick ? ": first different at tick " + std::to_string(*tick) : ": the same throughout");
}

}  // namespace

std::string summary_of(const Recording& recording, const Verdict& verdict) {
  const std::string ticks = std::to_string(recording.ticks());
  const std::string cause = what_changed(recording, verdict);
  if (const auto first = verdict.first_difference()) {
    return "differs at tick " + std::to_string(*first) + " of " + ticks + ": " +
           (cause.empty() ? "neither the level nor the simulation version changed" : cause);
  }
  return "the same up to its last tick, " + ticks + (cause.empty() ? "" : "; " + cause + ", but play did not");
}

std::vector<std::string> details_of(const Verdict& verdict) {
  if (!verdict.first_difference()) return {};
  std::vector lines{part_line("the player", verdict.player), part_line("events, score and pickups", verdict.progress),
                    part_line("moving objects", verdict.movers)};
  if (!verdict.level_changed && !verdict.simulation_changed) {
    lines.emplace_back("so the recording was edited, its game had hooks, or the two builds compute differently");
  }
  return lines;
}

std::string unplayable_tick_message(std::uint64_t tick) {
  return "tick " + std::to_string(tick) + ": a number in the level or the input is too large to play";
}

}  // namespace surefoot::recording
