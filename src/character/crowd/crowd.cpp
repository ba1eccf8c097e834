#include "surefoot/crowd.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "base/tolerances.hpp"
#include "character/crowd/crowd_data.hpp"
#include "character/crowd/paths.hpp"
#include "character/crowd/proxy.hpp"
#include "collision/capsule_query.hpp"
#include "collision/world_data.hpp"
#include "surefoot/allocator.hpp"

namespace surefoot {
namespace {

std::optional<Error> member_settings_error(const CharacterSettings& settings) {
  if (settings.probes) return Error{"probes: a crowd's members must be capsules; step a probe body by itself"};
  if (settings.box) return Error{"box: a crowd's members must be capsules; step a box body by itself"};
  return validate(settings);
}

void set_owner(CrowdData& crowd, std::size_t index) {
  const ObjectId id = crowd.members[index].object();
  if (id.index >= crowd.owners.size()) crowd.owners.resize(id.index + 1);
  crowd.owners[id.index] = index;
}

void sync_proxy(World& world, CrowdMember& member, const CharacterState& state) {
  measure_member(member, state);
  pose_proxy(world, member, member.start, member.height, {});
  if (world.find(member.object()) == nullptr) return;
  const Vec3 own_velocity = state.memory.last_velocity - state.ground_velocity;
  world.storage().own_velocities[member.object().index] = is_usable(own_velocity) ? own_velocity : Vec3{};
}

/// How far a member will be carried if nothing is in its way. One that stands on another goes as that one does.
Vec3 expected_carry(const Crowd& crowd, const CrowdData& data, const World& world, std::size_t index, double dt) {
  for (std::size_t depth = 0; depth < crowd.size(); ++depth) {
    const auto under = crowd.member_of(data.states[index].ground.object);
    if (!under) break;
    index = *under;
  }
  const CharacterState& state = data.states[index];
  Vec3 carry = state.grounded ? Vec3{} : state.ground_velocity * dt;
  const WorldData unplayed = world.data().after(state.memory.played);
  if (const RigidMotion* motion = unplayed.motion_of(carrier_of(state))) {
    carry = motion->displacement(data.members[index].start.a, 0, 1);
  }
  return is_usable(carry) ? carry : Vec3{};
}

}  // namespace

Crowd::Crowd() : data_(std::make_unique<CrowdData>()) {}
Crowd::Crowd(Crowd&& other) noexcept : Crowd() { data_.swap(other.data_); }
Crowd::~Crowd() = default;

Crowd& Crowd::operator=(Crowd&& other) noexcept {
  data_.swap(other.data_);
  return *this;
}

Result<std::size_t> Crowd::add(World& world, const CharacterSettings& settings, const Vec3& position, const Vec3& up,
                               const MemberOptions& options) {
  if (const auto error = member_settings_error(settings)) return *error;
  if (!is_usable(position)) return Error{"position: must be finite and within 1e15"};
  if (!is_usable(up) || length_squared(up) <= tolerance::smallest_size) return Error{"up: must be finite and not zero"};
  if (options.capacity < 16 || options.capacity > 16384) return Error{"capacity: must be from 16 to 16,384"};
  CrowdMember member{settings, options};
  member.settings.filter.ignore = world.add(Capsule{}, {position}, {.layers = options.layers}).value();
  const CharacterState state = place(world, member.settings, position, up, data_->scratch);
  reserve_outcomes(member);
  sync_proxy(world, member, state);

  const std::size_t index = size();
  data_->broad_phase.insert(static_cast<std::uint32_t>(index), FloatBounds::enclosing(bounds_of(member.start)));
  data_->members.push_back(std::move(member));
  data_->states.push_back(state);
  data_->inputs.emplace_back();
  set_owner(*data_, index);
  // Each member has two states that are stepped.
  if (std::has_single_bit(size())) data_->scratch = Scratch(4 * size());
  return index;
}

bool Crowd::remove(World& world, std::size_t member) {
  if (member >= size()) return false;
  world.remove(data_->members[member].object());
  const auto erase = [member](auto& list) { list.erase(list.begin() + static_cast<std::ptrdiff_t>(member)); };
  erase(data_->members);
  erase(data_->states);
  erase(data_->inputs);
  data_->broad_phase.remove(static_cast<std::uint32_t>(size()));
  for (std::size_t index = member; index < size(); ++index) set_owner(*data_, index);
  return true;
}

std::optional<Error> Crowd::set_settings(World& world, std::size_t member, const CharacterSettings& settings) {
  if (member >= size()) return Error{"member: is not in this crowd"};
  if (auto error = member_settings_error(settings)) return error;
  CrowdMember& changed = data_->members[member];
  CharacterState& state = data_->states[member];
  const ObjectId object = changed.object();
  state.height = state.height < changed.settings.height ? settings.crouch_height : settings.height;
  changed.settings = settings;
  changed.settings.filter.ignore = object;
  sync_proxy(world, changed, state);
  return std::nullopt;
}

std::optional<Crowd::Job> Crowd::begin_rides(World& world, double dt) {
  HookedVector<CrowdMember>& members = data_->members;
  for (std::size_t index = 0; index < size(); ++index) sync_proxy(world, members[index], data_->states[index]);
  data_->has_platform_motion = false;
  for (std::size_t index = 0; index < size(); ++index) {
    CrowdMember& member = members[index];
    member.carry = expected_carry(*this, *data_, world, index, dt);
    begin_member_tick(world, member, data_->states[index], data_->inputs[index]);
    data_->has_platform_motion = data_->has_platform_motion || member.may_be_displaced;
  }
  if (!data_->has_platform_motion) return std::nullopt;
  for (std::size_t index = 0; index < size(); ++index) {
    hide_proxy(world, members[index], true);
    // A hidden capsule still carries a member that stands on it.
    if (const auto under = member_of(data_->states[index].ground.object)) {
      const CrowdMember& carrier = members[*under];
      pose_proxy(world, carrier, shifted(carrier.start, carrier.carry), carrier.height, carrier.carry);
    }
  }
  return Job{*data_, world, dt, Job::Stage::rides};
}

Crowd::Job Crowd::begin_moves(World& world, double dt) {
  if (data_->has_platform_motion) {
    resolve_platforms(*data_, world, dt);
    for (CrowdMember& member : data_->members) {
      hide_proxy(world, member, false);
      const double height = member.displaced ? member.rest.state.height : member.height;
      pose_proxy(world, member, member.resting_body(), height, platform_displacement(member));
    }
  }
  return {*data_, world, dt, Job::Stage::moves};
}

void Crowd::Job::operator()(std::size_t begin, std::size_t end, Scratch& scratch) const {
  for (std::size_t index = begin; index < std::min(end, crowd_->members.size()); ++index) {
    CrowdMember& member = crowd_->members[index];
    if (stage_ == Stage::moves) {
      propose_move(*world_, member, crowd_->states[index], crowd_->inputs[index], dt_, scratch);
    } else if (member.may_be_displaced) {
      propose_platform_motion(*world_, member, crowd_->states[index], crowd_->inputs[index], dt_, scratch);
    }
  }
}

void Crowd::finish_tick(World& world, double dt) {
  resolve_moves(*data_, world, dt);
  for (std::size_t index = 0; index < size(); ++index) {
    CrowdMember& member = data_->members[index];
    data_->states[index] = member.outcome().state;
    sync_proxy(world, member, data_->states[index]);
  }
}

void Crowd::step(World& world, double dt) {
  step(world, dt, [this](std::size_t count, const Job& job) { job(0, count, data_->scratch); });
}

std::size_t Crowd::size() const { return data_->members.size(); }
std::span<Input> Crowd::inputs() { return data_->inputs; }
std::span<CharacterState> Crowd::states() { return data_->states; }
std::span<const CharacterState> Crowd::states() const { return data_->states; }

StepResult Crowd::result(std::size_t member) const {
  return member < size() ? data_->members[member].outcome().result() : StepResult{StepStatus::bad_argument};
}

ObjectId Crowd::object_of(std::size_t member) const {
  return member < size() ? data_->members[member].object() : ObjectId{};
}

std::optional<std::size_t> Crowd::member_of(ObjectId object) const {
  if (object.index >= data_->owners.size()) return std::nullopt;
  const std::size_t index = data_->owners[object.index];
  return index < size() && object == object_of(index) ? std::optional(index) : std::nullopt;
}

}  // namespace surefoot
