#include "editor/tools/jump_arc.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <string_view>

#include "base/heading.hpp"
#include "editor/tools/overlay.hpp"
#include "editor/tools/snapping.hpp"

namespace surefoot::editor {
namespace {

/// For each jump of a flight.
constexpr double longest_jump_seconds = 6;
/// In character heights below the take-off.
constexpr double deepest_fall = 8;

double tick_seconds(const ToolContext& context) { return 1 / context.level().tick_rate.value_or(default_tick_rate); }

/// Steps a body through the air, and records its arc.
class Flight {
 public:
  Flight(const ToolContext& context, const CharacterState& body, double seconds)
      : context_(context), body_(body), seconds_left_(seconds), arc_{{body.position}, body.position} {
    character_.kill_y = -infinity;
  }

  [[nodiscard]] bool is_over() const {
    return arc_.end != ArcEnd::falls || seconds_left_ <= 0 || height_ < -deepest_fall * character_.height;
  }
  [[nodiscard]] const CharacterState& body() const { return body_; }
  /// Above the take-off.
  [[nodiscard]] double height() const { return height_; }
  [[nodiscard]] const JumpArc& arc() const { return arc_; }

  void tick(const Input& input) {
    const double dt = tick_seconds(context_);
    seconds_left_ -= dt;
    body_.up = context_.up_at(body_.position);
    const StepResult result = step(context_.scene.world(), character_, body_, input, dt, scratch_);
    const std::string_view mode = mode_name(character_, body_);
    has_mantled_ |= mode == "mantle";
    for (const Leg& leg : result.legs) {
      height_ += dot(leg.to - arc_.path.back(), body_.up);
      arc_.path.push_back(leg.to);
      if (height_ <= top_ || has_mantled_) continue;
      top_ = height_;
      arc_.apex = leg.to;
    }
    if (body_.grounded && mode != "mantle") arc_.end = has_mantled_ ? ArcEnd::mantles : ArcEnd::lands;
    if (mode == "ladder") arc_.end = ArcEnd::climbs;
    if (mode == "swim") arc_.end = ArcEnd::swims;
  }

 private:
  const ToolContext& context_;
  CharacterSettings character_ = context_.character;
  CharacterState body_;
  Scratch scratch_;
  double seconds_left_;
  JumpArc arc_;
  double height_ = 0;
  double top_ = 0;
  bool has_mantled_ = false;
};

/// Gives the body the velocity that it has after a long run-up on its ground.
void bring_to_full_speed(const ToolContext& context, CharacterState& body, bool sprints) {
  const World& world = context.scene.world();
  const CharacterSettings& character = context.character;
  const Surface& surface = world.find(body.ground.object)->options.surface;
  const double speed = (sprints ? character.sprint_speed : character.run_speed) * surface.speed_scale;
  const Vec3& normal = body.ground.surface_normal;
  body.velocity = body.forward * speed + surface.velocity - normal * dot(surface.velocity, normal);
  // One tick of running gives the true full speed on this slope, unless it leaves the ground or hits a wall.
  CharacterState runner = body;
  Scratch scratch;
  const Input input{.move = body.forward, .sprint = sprints};
  const StepResult run = step(world, character, runner, input, tick_seconds(context), scratch);
  if (runner.grounded && run.contacts.size() <= 1) body.velocity = runner.velocity;
}

/// Whether a point is in the view, without `margin` of its width and height on each side.
bool is_in_view(const EditorCamera& view, const Vec3& point, double margin) {
  const auto pixel = view.pixel_of(point);
  return pixel &&
         std::max(std::abs(pixel->x / view.width - 0.5), std::abs(pixel->y / view.height - 0.5)) < 0.5 - margin;
}

/// The end of the arc, or the middle of a fall. If that is out of view, the last point that has room for a label.
Vec3 label_place_of(const JumpArc& arc, const EditorCamera& view) {
  const std::size_t wanted = arc.end == ArcEnd::falls ? arc.path.size() / 2 : arc.path.size() - 1;
  if (is_in_view(view, arc.path[wanted], 0)) return arc.path[wanted];
  for (std::size_t i = wanted; i-- > 0;) {
    if (is_in_view(view, arc.path[i], 0.2)) return arc.path[i];
  }
  return arc.path[wanted];
}

}  // namespace

JumpArc running_jump(const ToolContext& context, CharacterState body, const JumpPlan& plan) {
  bring_to_full_speed(context, body, plan.sprints);
  Flight flight(context, body, longest_jump_seconds * (1 + plan.air_jumps));
  Input input{.jump = true, .sprint = plan.sprints};
  int jumps_left = plan.air_jumps;
  bool has_dash = plan.dashes;
  while (!flight.is_over()) {
    const CharacterState& now = flight.body();
    input.move = leveled(now.forward, context.up_at(now.position));
    flight.tick(input);

    const double rise_speed = dot(now.velocity, now.up);
    const bool is_falling = rise_speed <= 0 && now.timed_move.time == 0;
    input.dash = has_dash && is_falling;
    has_dash = has_dash && !input.dash;
    // Two ticks early, or the body could land before the press.
    const bool is_low = flight.height() + 2 * rise_speed * tick_seconds(context) <= plan.air_jump_height;
    const bool presses = jumps_left > 0 && is_falling && is_low && !input.jump && !input.dash;
    jumps_left -= presses ? 1 : 0;
    // The button is let go only once the body falls, so that no jump is cut short.
    input.jump = presses || (input.jump && !is_falling);
  }
  return flight.arc();
}

JumpArc launched_flight(const ToolContext& context, const Vec3& place, const Vec3& velocity) {
  CharacterState body = surefoot::place(context.scene.world(), context.character, place, context.up_at(place), 0);
  launch(context.character, body, velocity);
  Flight flight(context, body, 3 * longest_jump_seconds);
  while (!flight.is_over()) flight.tick({});
  return flight.arc();
}

std::string describe_end(const ToolContext& context, const JumpArc& arc) {
  constexpr std::array verbs{"falls", "lands", "mantles", "catches a ladder", "swims"};
  const std::string verb = verbs.at(static_cast<std::size_t>(arc.end));
  const Vec3 up = context.up_at(arc.path.front());
  const Vec3 delta = arc.path.back() - arc.path.front();
  const std::string distance = format_units(length(delta - up * dot(delta, up)), context.character.height);
  return verb + (arc.end == ArcEnd::falls ? "" : " after " + distance);
}

double rise_of(const ToolContext& context, const JumpArc& arc) {
  return dot(arc.apex - arc.path.front(), context.up_at(arc.path.front()));
}

void show_arc(const ToolContext& context, const JumpArc& arc, const viewer::Color& color, const std::string& text,
              ToolOverlay& overlay) {
  const Vec3& end = arc.path.back();
  overlay.depth_line(arc.path, color);
  if (arc.end != ArcEnd::falls) overlay.ring(end, context.up_at(end), context.character.radius, color);
  overlay.label(label_place_of(arc, overlay.view), text, 2);
}

void show_rise(const ToolContext& context, const JumpArc& arc, const viewer::Color& color, ToolOverlay& overlay) {
  const double rise = rise_of(context, arc);
  overlay.depth_line(arc.apex, arc.apex - context.up_at(arc.path.front()) * rise, faded(color, 0.4F));
  overlay.label(arc.apex, format_units(rise, context.character.height) + " high");
}

}  // namespace surefoot::editor
