#include <algorithm>
#include <functional>

#include "arguments.hpp"
#include "base/tolerances.hpp"
#include "callback_mode.hpp"
#include "objects.hpp"
#include "requests.hpp"
#include "settings.hpp"
#include "sized_structs.hpp"
#include "values.hpp"

template <>
struct surefoot::c_api::ObjectFor<surefoot_scratch> : HandleObject {
  static constexpr char type_name[] = "scratch";
  explicit ObjectFor(size_t characters) : scratch(characters) {}

  Scratch scratch;
};

using namespace surefoot;
using namespace surefoot::c_api;

namespace {

/// It takes a scratch or none, as `place` does.
template <class... MaybeScratch>
CharacterState placed_at(surefoot_world world, const CharacterSettings& settings, const surefoot_placement* placement,
                         MaybeScratch&... scratch) {
  const surefoot_placement& given = deref(placement, "placement");
  return place(lookup(world).view, settings, from_c(given.position, "position"), up_from(given.up, "up"),
               number_from(given.facing, "facing"), scratch...);
}

/// One scratch serves many characters, so each step says whether it is to keep notes.
Scratch& scratch_for(const ObjectFor<surefoot_character>& body, surefoot_scratch handle) {
  Scratch& scratch = lookup(handle).scratch;
  scratch.keep_notes(body.keeps_notes);
  return scratch;
}

double tick_length_from(double dt) {
  require(number_from(dt, "dt") >= tolerance::smallest_size, "dt", "must be above 0");
  return dt;
}

void store_step(ObjectFor<surefoot_character>& body, const StepResult& result, const Scratch& scratch) {
  require(result.status != StepStatus::bad_argument, "character", "has gone further or faster than 1e15");
  body.store_result(result);
  if (body.keeps_notes) body.notes.assign(scratch.notes().begin(), scratch.notes().end());
  body.turn = result.turn;
  body.facing_turn = result.facing_turn;
  body.crouched_height = result.crouched_height;
  for (const Event& event : result.events) {
    body.add_event({to_c(event.type), SUREFOOT_NONE, to_c(event.object), to_c(event.other), event.fraction, 0},
                   event.speed);
  }
}

template <class Request>
auto request_from(const Request* request, const char* argument) {
  const FieldError error = first_error(deref(request, argument));
  require(error.field == nullptr, error.field, error.rule);
  return from_c(*request);
}

surefoot_ground ground_of(const Ground& ground) {
  return {to_c(ground.object),         ground.triangle, to_c(ground.point), to_c(ground.normal),
          to_c(ground.surface_normal), ground.foot_drop};
}

surefoot_contact contact_of(const Contact& contact) {
  return {to_c(contact.object), contact.triangle,     to_c(contact.point),
          to_c(contact.normal), contact.impact_speed, contact.fraction};
}

surefoot_leg leg_of(const Leg& leg) { return {to_c(leg.from), to_c(leg.to), leg.begin, leg.end}; }

}  // namespace

surefoot_character_state ObjectFor<surefoot_character>::describe(const CharacterState& now) const {
  return {.struct_size = sizeof(surefoot_character_state),
          .grounded = now.grounded,
          .stuck = now.stuck,
          .crushed = now.crushed,
          .cut_short = cut_short,
          .position = to_c(now.position),
          .velocity = to_c(now.velocity),
          .up = to_c(now.up),
          .forward = to_c(now.forward),
          .facing = facing_of(now),
          .height = now.height,
          .turn = turn,
          .ground = ground_of(now.ground),
          .event_count = static_cast<uint32_t>(events.size()),
          .contact_count = static_cast<uint32_t>(contacts.size()),
          .leg_count = static_cast<uint32_t>(legs.size()),
          .ground_velocity = to_c(now.ground_velocity),
          .wall = {to_c(now.wall.object), now.wall.triangle, to_c(now.wall.point), to_c(now.wall.normal)},
          .pushed_by = to_c(now.pushed_by),
          .step_rise = now.step_rise,
          .stepped = now.stepped,
          .timed_move = to_c(now.timed_move),
          .supported = is_supported(settings, now),
          .kill_axis = to_c(now.kill_axis)};
}

surefoot_status surefoot_scratch_create(size_t characters, surefoot_scratch* scratch) {
  return guarded(__func__, [&] {
    require(characters <= size_t{1} << 20, "characters", "must be at most 2^20");
    create_handle(scratch, std::max<size_t>(characters, 1));
  });
}

surefoot_status surefoot_scratch_destroy(surefoot_scratch scratch) {
  return guarded(__func__, [&] { destroy(scratch); });
}

surefoot_status surefoot_character_create(surefoot_world world, const surefoot_character_settings* settings,
                                          const surefoot_placement* placement, surefoot_character* character) {
  return guarded(__func__, [&] {
    const CharacterSettings chosen = settings_from(settings);
    create_handle(character, chosen, placed_at(world, chosen, placement));
  });
}

surefoot_status surefoot_character_destroy(surefoot_character character) {
  return guarded(__func__, [&] { destroy(character); });
}

surefoot_status surefoot_character_place(surefoot_character character, surefoot_world world,
                                         const surefoot_placement* placement, surefoot_scratch scratch) {
  return guarded(__func__, [&] {
    auto& body = lookup_mutable(character);
    body.teleport(placed_at(world, body.settings, placement, scratch_for(body, scratch)));
  });
}

surefoot_status surefoot_character_teleport(surefoot_character character, surefoot_world world, surefoot_vec3 position,
                                            surefoot_scratch scratch) {
  return guarded(__func__, [&] {
    auto& body = lookup_mutable(character);
    teleport(lookup(world).view, body.settings, body.state, from_c(position, "position"), scratch_for(body, scratch));
    body.store_result(StepResult{});
  });
}

surefoot_status surefoot_character_get_settings(surefoot_character character, surefoot_character_settings* settings) {
  return guarded(__func__, [&] { write(lookup(character).settings, settings); });
}

surefoot_status surefoot_character_set_settings(surefoot_character character,
                                                const surefoot_character_settings* settings) {
  return guarded(__func__, [&] {
    auto& body = lookup_mutable(character);
    CharacterSettings chosen = settings_from(settings);
    chosen.modes = body.settings.modes;
    body.filter.lend_to(chosen.filter);
    body.settings = chosen;
  });
}

surefoot_status surefoot_character_set_filter(surefoot_character character, const surefoot_query_filter* filter) {
  return guarded(__func__, [&] {
    auto& body = lookup_mutable(character);
    body.filter.set(filter, body.settings.filter);
  });
}

surefoot_status surefoot_character_keep_sweeps(surefoot_character character, bool on) {
  return guarded(__func__, [&] {
    auto& body = lookup_mutable(character);
    body.keeps_notes = on;
    if (!on) body.notes.clear();
  });
}

surefoot_status surefoot_character_set_velocity(surefoot_character character, surefoot_vec3 velocity) {
  return guarded(__func__, [&] { lookup_mutable(character).state.velocity = from_c(velocity, "velocity"); });
}

surefoot_status surefoot_character_set_up(surefoot_character character, surefoot_vec3 up) {
  return guarded(__func__, [&] { lookup_mutable(character).state.up = direction_from(up, "up"); });
}

surefoot_status surefoot_character_set_kill_axis(surefoot_character character, surefoot_vec3 axis) {
  return guarded(__func__, [&] { lookup_mutable(character).state.kill_axis = direction_from(axis, "axis"); });
}

surefoot_status surefoot_character_set_spawn(surefoot_character character, surefoot_vec3 position) {
  return guarded(__func__, [&] { lookup_mutable(character).state.spawn = from_c(position, "position"); });
}

surefoot_status surefoot_character_launch(surefoot_character character, surefoot_vec3 velocity) {
  return guarded(__func__, [&] {
    auto& body = lookup_mutable(character);
    launch(body.settings, body.state, from_c(velocity, "velocity"));
  });
}

surefoot_status surefoot_character_jump(surefoot_character character, double height) {
  return guarded(__func__, [&] {
    require(jump(lookup_mutable(character).state, height), "height", "must be finite and above 0");
  });
}

surefoot_status surefoot_character_start_move(surefoot_character character, const surefoot_timed_move* move) {
  return guarded(__func__, [&] { start_move(lookup_mutable(character).state, request_from(move, "move")); });
}

surefoot_status surefoot_character_step(surefoot_character character, surefoot_world world, const surefoot_input* input,
                                        double dt, surefoot_scratch scratch) {
  return guarded(__func__, [&] {
    auto& body = lookup_mutable(character);
    Scratch& memory = scratch_for(body, scratch);
    const RunningStep running(world, character);
    const StepResult result =
        step(lookup(world).view, body.settings, body.state, input_from(input), tick_length_from(dt), memory);
    running.require_good_requests();
    store_step(body, result, memory);
  });
}

surefoot_status surefoot_character_drive(surefoot_character character, surefoot_world world,
                                         const surefoot_drive_request* request, double dt, surefoot_scratch scratch) {
  return guarded(__func__, [&] {
    auto& body = lookup_mutable(character);
    Scratch& memory = scratch_for(body, scratch);
    store_step(body,
               drive(lookup(world).view, body.settings, body.state, request_from(request, "request"),
                     tick_length_from(dt), memory),
               memory);
  });
}

surefoot_status surefoot_character_move(surefoot_character character, surefoot_world world, surefoot_vec3 displacement,
                                        double dt, surefoot_scratch scratch) {
  return guarded(__func__, [&] {
    auto& body = lookup_mutable(character);
    Scratch& memory = scratch_for(body, scratch);
    store_step(body,
               move(lookup(world).view, body.settings, body.state, from_c(displacement, "displacement"),
                    tick_length_from(dt), memory),
               memory);
  });
}

surefoot_status surefoot_character_get_state(surefoot_character character, surefoot_character_state* state) {
  return guarded(__func__, [&] {
    const auto& body = lookup(character);
    write_sized(state, "state", body.describe(body.state));
  });
}

surefoot_status surefoot_character_get_mode_name(surefoot_character character, char* name, size_t capacity,
                                                 size_t* length) {
  return guarded(__func__, [&] {
    const auto& body = lookup(character);
    write_text(mode_name(body.settings, body.state), name, capacity, length);
  });
}

surefoot_status surefoot_character_get_ground_pitch(surefoot_character character, surefoot_world world, double* pitch) {
  return guarded(__func__, [&] {
    const auto& body = lookup(character);
    deref(pitch, "pitch") = ground_pitch(lookup(world).view, body.settings, body.state);
  });
}

const char* surefoot_event_name(uint32_t type) {
  static_assert(SUREFOOT_EVENT_DASHED == static_cast<int>(GameEventType::dashed));
  // The names are literals, and so end in a zero.
  return type <= SUREFOOT_EVENT_DASHED ? name_of(static_cast<GameEventType>(type)).data() : "unknown";
}

surefoot_status surefoot_character_get_events(surefoot_character character, surefoot_event* events, size_t capacity,
                                              size_t* count) {
  return guarded(
      __func__, [&] { OutputList(events, capacity, count, "events").fill(lookup(character).events, std::identity()); });
}

surefoot_status surefoot_character_get_contacts(surefoot_character character, surefoot_contact* contacts,
                                                size_t capacity, size_t* count) {
  return guarded(__func__, [&] {
    OutputList(contacts, capacity, count, "contacts").fill(lookup(character).contacts, contact_of);
  });
}

surefoot_status surefoot_character_get_legs(surefoot_character character, surefoot_leg* legs, size_t capacity,
                                            size_t* count) {
  return guarded(__func__, [&] { OutputList(legs, capacity, count, "legs").fill(lookup(character).legs, leg_of); });
}

surefoot_status surefoot_character_get_leg_bulges(surefoot_character character, surefoot_vec3* bulges, size_t capacity,
                                                  size_t* count) {
  const auto bulge_of = [](const Leg& leg) { return to_c(leg.bulge); };
  return guarded(__func__,
                 [&] { OutputList(bulges, capacity, count, "bulges").fill(lookup(character).legs, bulge_of); });
}

surefoot_status surefoot_character_get_event_speeds(surefoot_character character, double* speeds, size_t capacity,
                                                    size_t* count) {
  return guarded(__func__, [&] {
    OutputList(speeds, capacity, count, "speeds").fill(lookup(character).event_speeds, std::identity());
  });
}

surefoot_status surefoot_character_save(surefoot_character character, surefoot_snapshot snapshot) {
  return guarded(__func__, [&] { lookup_mutable(snapshot).character = lookup(character).state; });
}

surefoot_status surefoot_character_restore(surefoot_character character, surefoot_snapshot snapshot) {
  return guarded(__func__, [&] {
    auto& body = lookup_mutable(character);
    const auto& saved = lookup(snapshot).character;
    require(saved.has_value(), "snapshot", "holds no character");
    body.teleport(*saved);
  });
}
