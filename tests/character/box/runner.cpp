#include "character/box/runner.hpp"

#include <algorithm>
#include <cmath>

#include "base/tolerances.hpp"
#include "support/allocations.hpp"
#include "support/oracle_box.hpp"
#include "support/referee.hpp"

namespace surefoot::tests {
namespace {

/// The referee's box is smaller than the body by this share of its half-width, since touching is allowed.
constexpr double allowed_overlap = 1e-5;

}  // namespace

CharacterSettings probe_body() {
  CharacterSettings settings = CharacterSettings::for_probes(1.8);
  settings.probes = {.half_width = 0.3, .front = 0.4, .back = 0.25};
  return settings;
}

Scene as_level(Scene scene) {
  for (Solid& solid : scene.solids) {
    const auto* box = std::get_if<Box>(&solid.shape);
    if (box == nullptr) continue;
    TriangleList list;
    for (std::uint32_t i = 0; i < 12; ++i) {
      const auto [a, b, c] = box_triangle(*box, i);
      list.vertices.insert(list.vertices.end(), {a, b, c});
      list.triangles.push_back({3 * i, 3 * i + 1, 3 * i + 2});
    }
    solid.shape = list;
  }
  return scene;
}

Runner::Runner(const View& view, const Scene& scene, const CharacterSettings& in_scene, const Vec3& start,
               double facing)
    : world(build_world(view.of(scene))), settings(view.of(in_scene)), view_(view) {
  if (auto& box = settings.probes) {
    for (double* size : {&box->half_width, &box->front, &box->back, &box->origin_height, &box->grid})
      *size *= view.scale;
  }
  state = place(world, settings, view.point(start), view.direction({0, 1, 0}), facing_in_view(facing));
  gather_level();
}

double Runner::facing_in_view(double facing) const {
  const Vec3 forward = view_.direction({sin_degrees(facing), 0, cos_degrees(facing)});
  return facing_of({.up = view_.direction({0, 1, 0}), .forward = forward});
}

void Runner::drive(std::size_t solid, const Vec3& velocity, double degrees_a_second) {
  drives_.push_back({world.objects().at(solid), view_.vector(velocity), degrees_a_second});
  gather_level();
}

void Runner::gather_level() {
  triangles_.clear();
  rounds_.clear();
  for (const ObjectId id : world.objects()) {
    const Object& object = *world.find(id);
    if (object.options.one_way || std::ranges::count(drives_, id, &Drive::id) > 0) continue;
    const auto put = [&](const Vec3& point) { return transform_point(object.transform, point); };
    const double scale = std::abs(object.transform.scale.x);
    std::vector<Triangle> own;
    if (const auto* mesh = std::get_if<Mesh>(&object.shape)) own = mesh->triangles();
    if (const auto* terrain = std::get_if<Terrain>(&object.shape)) own = terrain->triangles();
    const auto* box = settings.box ? std::get_if<Box>(&object.shape) : nullptr;
    for (std::uint32_t i = 0; box != nullptr && i < 12; ++i) own.push_back(box_triangle(*box, i));
    for (const auto& [a, b, c] : own) triangles_.push_back({put(a), put(b), put(c)});
    if (const auto* s = std::get_if<Sphere>(&object.shape))
      rounds_.push_back({put(s->center), put(s->center), s->radius * scale});
    if (const auto* c = std::get_if<Capsule>(&object.shape))
      rounds_.push_back({put(c->a), put(c->b), c->radius * scale});
  }
}

void Runner::play(int ticks, const Input& in_scene) {
  Input input = in_scene;
  input.move = view_.direction(in_scene.move);
  if (in_scene.facing) input.facing = facing_in_view(*in_scene.facing);
  for (int tick = 0; tick < ticks && !testing::Test::HasFatalFailure(); ++tick) {
    world.next_tick();
    for (const auto& [id, velocity, spin] : drives_) {
      Transform pose = world.find(id)->transform;
      pose.position += velocity / rate;
      pose.rotation = Rotation::about(state.up, spin / rate) * pose.rotation;
      ASSERT_FALSE(world.move_to(id, pose));
    }
    const CharacterState before = state;
    const std::size_t allocated = allocation_count();
    const StepResult result = step(world, settings, state, input, 1 / rate, scratch);
    allocations += allocation_count() - allocated;
    ASSERT_NE(result.status, StepStatus::bad_argument);
    for (const Event& event : result.events) events_.push_back(event.type);
    ticks_in_air += state.grounded ? 0 : 1;
    if (!before.stuck && std::ranges::count(result.events, EventType::respawn, &Event::type) == 0)
      referee(before, result);
  }
}

int Runner::count(EventType type) const { return static_cast<int>(std::ranges::count(events_, type)); }

void Runner::referee(const CharacterState& before, const StepResult& result) const {
  const double height = std::min(before.height, state.height);
  ASSERT_FALSE(state.stuck) << "at " << position();
  ASSERT_FALSE(overlaps(state.position, state.height)) << "at " << position();
  Vec3 reached = result.legs.empty() ? state.position : result.legs.front().from;
  ASSERT_FALSE(crosses(before.position + state.up * (height / 2), reached + state.up * (height / 2)))
      << "in a turn at " << position();
  if (settings.box && drives_.empty()) {
    ASSERT_TRUE(is_near(reached, before.position, tolerance::box_lip * settings.radius)) << "a move is in no leg";
  }
  double time = 0;
  for (const Leg& leg : result.legs) {
    ASSERT_EQ(leg.from, reached);
    ASSERT_TRUE(leg.begin >= time && leg.end >= leg.begin && leg.end <= 1)
        << leg.begin << " to " << leg.end << " after " << time;
    // The boxes overlap one another, so nothing can lie between two of them.
    const int samples = 2 + static_cast<int>(length(leg.to - leg.from) / settings.radius);
    // An arc is swept along chords, which its top may rise above by this much.
    const double sag = leg.bulge != Vec3{} ? tolerance::box_lip * settings.radius : 0;
    // A box rises onto a step as it turns, and so not with the facing that it ends with.
    const bool is_turn_rise = settings.box && before.forward != state.forward && &leg == result.legs.data() &&
                              leg.end == 0 && dot(normalized(leg.to - leg.from), state.up) > 0.999;
    for (int sample = 0; sample < samples && !is_turn_rise; ++sample) {
      ASSERT_FALSE(overlaps(point_along(leg, 1.0 * sample / samples), height - sag))
          << "at sample " << sample << " of the leg from " << leg.from << " to " << leg.to << " with the bulge "
          << leg.bulge << ", on the way to " << position();
    }
    reached = leg.to;
    time = leg.end;
  }
  ASSERT_EQ(reached, state.position);
}

bool Runner::overlaps(const Vec3& feet, double height) const {
  const CharacterState there{.position = feet, .up = state.up, .forward = state.forward, .height = height};
  const oracle::ClippingBox box(box_of(settings, there), allowed_overlap * settings.box_extents().half_width);
  const auto is_touched = [&](const auto& shape) { return box.touches(shape); };
  return std::ranges::any_of(triangles_, is_touched) || std::ranges::any_of(rounds_, is_touched);
}

bool Runner::crosses(const Vec3& from, const Vec3& to) const {
  return from != to &&
         std::ranges::any_of(triangles_, [&](const Triangle& t) { return cast_ray(from, to - from, t).has_value(); });
}

}  // namespace surefoot::tests
