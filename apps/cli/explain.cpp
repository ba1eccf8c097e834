#include "cli/explain.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <utility>

#include "io/text.hpp"
#include "surefoot/stops.hpp"

namespace surefoot::cli {
namespace {

constexpr std::size_t label_width = 10;

std::string line(std::string label, const std::string& text) {
  label.resize(label_width, ' ');
  return label + text + '\n';
}

std::string exact(double number) { return io::format_number(number + 0.0); }
std::string exact(const Vec3& v) { return '(' + exact(v.x) + ", " + exact(v.y) + ", " + exact(v.z) + ')'; }

std::string rounded(double number, int decimals) {
  std::array<char, 64> digits{};
  std::snprintf(digits.data(), digits.size(), "%.*f", decimals, number);
  return exact(io::parse_number(digits.data()).value_or(number));
}

std::string rounded(const Vec3& v, int decimals) {
  return '(' + rounded(v.x, decimals) + ", " + rounded(v.y, decimals) + ", " + rounded(v.z, decimals) + ')';
}

std::string label_for(Purpose purpose) {
  constexpr std::array words{"probe", "use",  "turn",   "escape", "ride",     "push", "stand up",
                             "walk",  "step", "ground", "fly",    "sidestep", "grid", "join"};
  return words.at(static_cast<std::size_t>(purpose));
}

std::string label_for(ProbeSide side) {
  return side == ProbeSide::middle ? "middle    " : side == ProbeSide::left ? "left (+w) " : "right (-w)";
}

std::string describe_verdict(const Note& note) {
  if (note.decision == Decision::stopped && note.purpose == Purpose::stand_up) return "there is no room to stand";
  if (note.decision == Decision::refused) {
    if (note.purpose == Purpose::turn) return "there is no room, so THE TURN IS REFUSED";
    if (note.purpose == Purpose::escape) return "there is no way out";
    if (note.purpose == Purpose::fly) return "it is an object, so THE LEVEL MOVE IS REFUSED and the speed is kept";
  }
  switch (note.decision) {
    case Decision::clear:
      return "clear";
    case Decision::stopped:
      return "the way ends there";
    case Decision::refused:
      return "THE MOVE IS REFUSED and the speed is kept";
    case Decision::cancelled:
      return "the hit is cancelled";
    case Decision::ignored:
      return R"(it has "probed": false)";
    case Decision::underfoot:
      return "it is underfoot";
    case Decision::one_way:
      return "it is one-way";
    case Decision::too_high:
      return "not floor, since its top is above the origin";
    case Decision::too_steep:
      return "too steep to stand on";
    case Decision::too_far:
      return "too far down to stand on";
    case Decision::slid:
      return "slides along it";
    case Decision::climbed:
      return "goes up it";
    case Decision::stood:
      return "stands on it";
    case Decision::bumped:
      return "bumps its head";
    case Decision::pushed:
      return "is pushed out";
    case Decision::crushed:
      return "is crushed";
    case Decision::reached:
      return "it is within reach";
  }
  return "";
}

std::string describe_tick_part(const PlayerInput& input) {
  std::string text = "move " + exact(input.move);
  if (input.facing) text += ", facing " + exact(*input.facing);
  for (const auto& [name, is_down] :
       {std::pair("jump", input.jump), std::pair("crouch", input.crouch), std::pair("walk", input.walk),
        std::pair("sprint", input.sprint), std::pair("dash", input.dash), std::pair("use", input.use)}) {
    if (is_down) text.append(", ").append(name);
  }
  for (std::size_t index = 0; index < input.buttons.size(); ++index) {
    if (input.buttons[index]) text += ", button" + std::to_string(index);
  }
  if (input.aim != Vec3{}) text += ", aim " + exact(input.aim);
  return text;
}

std::string describe_tick_part(std::span<const GameEvent> events) {
  std::string text;
  for (const GameEvent& event : events) {
    text.append(text.empty() ? "" : ", ").append(name_of(event.type));
    if (!event.name.empty()) text += ' ' + io::quote(event.name);
    text += " at " + rounded(event.fraction, 3);
  }
  return text.empty() ? "none" : text;
}

/// Formats states and debug notes. States are exact, and the rest is rounded to five or six digits of the body's
/// height.
class TickExplainer {
 public:
  TickExplainer(const Level& level, const Game& game)
      : level_(level),
        game_(game),
        settings_(game.player_settings()),
        decimals_(std::clamp(5 - static_cast<int>(std::floor(std::log10(settings_.height))), 0, 20)) {}

  [[nodiscard]] std::string state() const {
    const CharacterState& body = game_.player();
    const bool has_mode = mode_of(game_.player_settings(), body) != nullptr;
    const std::string footing = body.grounded ? ", on " + name_of(body.ground.object) : has_mode ? "" : ", in the air";
    return "at " + exact(body.position) + ", velocity " + exact(body.velocity) + ", facing " + exact(game_.facing()) +
           (body.height < game_.player_settings().height ? ", crouching" : "") + (body.crushed ? ", crushed" : "") +
           (body.stuck ? ", stuck" : footing) + (has_mode ? ", in the mode " + io::quote(game_.mode()) : "");
  }

  [[nodiscard]] std::string notes(std::span<const Note> notes) const {
    std::string text;
    std::optional<Purpose> last;
    for (const Note& note : notes) {
      if (note.probe && last != note.purpose) text += line(label_for(note.purpose), reach_of(*note.probe));
      text += note.probe ? probe(note, *note.probe) : sweep(note);
      last = note.purpose;
    }
    return text;
  }

 private:
  [[nodiscard]] std::string number(double value) const { return rounded(value, decimals_); }
  [[nodiscard]] std::string point(const Vec3& value) const { return rounded(value, decimals_); }

  [[nodiscard]] std::string name_of(std::uint64_t index, ObjectId id) const {
    const LevelObject& object = level_.objects[index];
    std::string name = object.name.empty() ? "objects[" + std::to_string(index) + ']' : io::quote(object.name);
    if (!std::holds_alternative<BoxesShape>(object.shape)) return name;
    // The boxes of one object have consecutive ids, so counting back to the first gives this one's index.
    std::uint32_t first = id.index;
    for (const Object* before = nullptr; first > 0; --first) {
      before = game_.world().find({first - 1, id.generation});
      if (before == nullptr || before->options.user_data != index) break;
    }
    return name + " box " + std::to_string(id.index - first);
  }

  [[nodiscard]] std::string name_of(ObjectId id) const {
    const Object* object = game_.world().find(id);
    return object != nullptr ? name_of(object->options.user_data, id) : "nothing";
  }

  [[nodiscard]] std::string place_of(const WorldHit& hit) const {
    const Object* object = game_.world().find(hit.object);
    const bool has_triangles = object != nullptr && !std::holds_alternative<Sphere>(object->shape) &&
                               !std::holds_alternative<Capsule>(object->shape);
    return (has_triangles ? "triangle " + std::to_string(hit.triangle) + ' ' : "") + "at " + point(hit.point) +
           ", normal " + rounded(hit.normal, 4);
  }

  [[nodiscard]] std::string reach_of(const ProbeNote& probe) const {
    const ProbeSettings box = settings_.probes.value_or(ProbeSettings{});
    const double extent = std::max(box.front, box.back);
    return "d = " + number(probe.reach) + " (the body's " + number(extent) + " and " + number(probe.reach - extent) +
           " more), w = " + number(box.half_width);
  }

  [[nodiscard]] std::string probe(const Note& note, const ProbeNote& probe) const {
    const std::string name = name_of(probe.user_data, probe.object);
    if (!note.hit && note.decision != Decision::clear)
      return line("", name + " is not probed: " + describe_verdict(note));
    std::string text;
    if (probe.side == ProbeSide::middle) {
      const std::string why = probe.height == probe.middle_height
                                  ? "its middle as it would be unturned"
                                  : "the nearest in the body to its unturned middle at " + number(probe.middle_height);
      text = line("", name + " at height " + number(probe.height) + ", " + why + ", from " + point(note.from));
    }
    const std::string start = "  " + label_for(probe.side) + " to " + point(note.to);
    if (!note.hit)
      return text + line("", start + " misses" + (probe.clearance > 0 ? " by " + number(probe.clearance) : ""));
    text += line("", start + " HITS " + place_of(*note.hit));
    const std::string wall =
        probe.wall ? name_of(probe.wall->object) + " is nearer, " + place_of(*probe.wall) + ", so " : "";
    return text + line("", "    -> " + wall + describe_verdict(note));
  }

  [[nodiscard]] std::string sweep(const Note& note) const {
    const bool is_still = note.from == note.to;
    const std::string way =
        is_still ? "at " + point(note.from) : "from " + point(note.from) + " by " + point(note.to - note.from);
    const std::string verdict = "-> " + describe_verdict(note) + (note.undone ? " (a trial, taken back)" : "");
    if (!note.hit) return line(label_for(note.purpose), way + ' ' + verdict);
    const std::string when = is_still ? "" : " after " + number(length(note.to - note.from) * note.hit->fraction) + ',';
    return line(label_for(note.purpose), way) +
           line("",
                (is_still ? "  touches " : "  meets ") + name_of(note.hit->object) + when + ' ' + place_of(*note.hit)) +
           line("", "    " + verdict);
  }

  const Level& level_;
  const Game& game_;
  /// Copied before the tick, which may swap the character.
  CharacterSettings settings_;
  int decimals_;
};

}  // namespace

std::optional<std::string> explain_tick(const Level& level, Game& game, const PlayerInput& input) {
  const TickExplainer explainer(level, game);
  const bool has_probes = game.player_settings().probes.has_value();
  const Vec3 start = game.player().position;
  const std::string before = line("tick", std::to_string(game.ticks() + 1) + ", " + io::quote(game.character()) +
                                              (has_probes                   ? " with the probe mover"
                                               : game.player_settings().box ? " with a box body"
                                                                            : " with the capsule mover")) +
                             line("input", describe_tick_part(input)) + line("before", explainer.state());
  game.keep_notes(true);
  const TickResult result = game.tick(input);
  if (result.status == StepStatus::bad_argument) return std::nullopt;
  std::string notes = explainer.notes(game.notes());
  if (has_probes && std::ranges::none_of(game.notes(), [](const Note& note) { return note.probe.has_value(); })) {
    notes = line("probe", "none: they are cast at boxes near a body that moves on the ground") + notes;
  }
  if (const auto stop = why_stopped(game.world(), game.player_settings(), game.player(), result.contacts)) {
    notes += line("stopped", "by " + describe(*stop));
  }
  if (result.status == StepStatus::cut_short) notes += line("status", "the path had too many turns, and was cut short");
  return before + '\n' + notes + '\n' + line("after", explainer.state()) +
         line("moved", exact(game.player().position - start)) + line("events", describe_tick_part(result.events));
}

}  // namespace surefoot::cli
