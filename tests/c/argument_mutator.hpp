#pragma once

#include <cstddef>
#include <cstring>
#include <functional>
#include <set>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "c/fixture.hpp"
#include "support/cases.hpp"

// Takes a call that is right, and makes it again with each argument wrong in each way that its type allows.

namespace surefoot::tests {

/// Runs of doubles that a function reads of a struct: the offset of the first, and the offset after the last.
using Runs = std::vector<std::pair<std::size_t, std::size_t>>;

template <class Struct>
Runs numbers_in(const Struct& /*value*/) {
  constexpr bool is_all_numbers = std::is_same_v<Struct, surefoot_transform> || std::is_same_v<Struct, double> ||
                                  std::is_same_v<Struct, surefoot_movement> || std::is_same_v<Struct, surefoot_vec3> ||
                                  std::is_same_v<Struct, surefoot_capsule> ||
                                  std::is_same_v<Struct, surefoot_placement>;
  return is_all_numbers ? Runs{{0, sizeof(Struct)}} : Runs{};
}

#define SUREFOOT_RUN(first, last) \
  { offsetof(Struct, first), offsetof(Struct, last) + sizeof(value.last) }
#define SUREFOOT_NUMBERS_IN(type, ...)        \
  inline Runs numbers_in(const type& value) { \
    using Struct = type;                      \
    return {__VA_ARGS__};                     \
  }
SUREFOOT_NUMBERS_IN(surefoot_pose, SUREFOOT_RUN(position, height))
SUREFOOT_NUMBERS_IN(surefoot_input, SUREFOOT_RUN(move, move), SUREFOOT_RUN(facing, aim))
SUREFOOT_NUMBERS_IN(surefoot_stop, SUREFOOT_RUN(measured, limit))
SUREFOOT_NUMBERS_IN(surefoot_debug_scene, SUREFOOT_RUN(low, high))
SUREFOOT_NUMBERS_IN(surefoot_box, SUREFOOT_RUN(size, rotation))
SUREFOOT_NUMBERS_IN(surefoot_surface, SUREFOOT_RUN(grip, velocity))
SUREFOOT_NUMBERS_IN(surefoot_timed_move, SUREFOOT_RUN(velocity, time))
SUREFOOT_NUMBERS_IN(surefoot_camera_target, SUREFOOT_RUN(position, stepped))
SUREFOOT_NUMBERS_IN(surefoot_drive_request, SUREFOOT_RUN(velocity, velocity), SUREFOOT_RUN(gravity, gravity),
                    SUREFOOT_RUN(height, forward))
SUREFOOT_NUMBERS_IN(surefoot_stroke, SUREFOOT_RUN(position, position), SUREFOOT_RUN(end, hardness))
SUREFOOT_NUMBERS_IN(surefoot_sensor_options, SUREFOOT_RUN(near_miss, near_miss))
SUREFOOT_NUMBERS_IN(surefoot_camera_settings, SUREFOOT_RUN(thin_size, max_lag))
SUREFOOT_NUMBERS_IN(surefoot_character_settings, SUREFOOT_RUN(height, kill_y), SUREFOOT_RUN(half_width, mantle_height),
                    SUREFOOT_RUN(braking_time, wall_jump))
SUREFOOT_NUMBERS_IN(surefoot_shape, Runs{SUREFOOT_RUN(box, box),
                                         SUREFOOT_RUN(sphere, sphere),
                                         SUREFOOT_RUN(capsule, capsule),
                                         {},
                                         {},
                                         SUREFOOT_RUN(arc, arc)}[value.kind])

class ArgumentMutator {
 public:
  /// The pointers that may be null.
  std::set<const void*> optional;
  /// One that was destroyed, and a live one of a kind that no call is given in its place.
  uintptr_t stale_id = 0;
  uintptr_t scratch_id = 0;
  uintptr_t level_id = 0;

  template <class... Parameters>
  void call(const std::string& name, surefoot_status (*function)(Parameters...),
            std::type_identity_t<Parameters>... arguments) {
    name_ = name;
    position_ = 0;
    const std::function<surefoot_status()> again = [&] { return function(arguments...); };
    again_ = &again;
    ((++position_, mutate(arguments)), ...);
    EXPECT_OK(again()) << name;
  }

 private:
  void expect(surefoot_status status, const char* fault) const {
    EXPECT_EQ((*again_)(), status) << name_ << ", argument " << position_ << ' ' << fault << ": "
                                   << surefoot_error_text();
    EXPECT_TRUE(std::string_view(surefoot_error_text()).starts_with(name_ + ": ")) << surefoot_error_text();
  }

  template <class Value>
  void expect_with(Value& argument, std::type_identity_t<Value> wrong, surefoot_status status,
                   const char* fault) const {
    const Value right = std::exchange(argument, wrong);
    expect(status, fault);
    argument = right;
  }

  void mutate_numbers(void* value, const Runs& runs) const {
    for (const auto& [first, end] : runs) {
      for (std::size_t at = first; at < end; at += sizeof(double)) {
        auto& number = *reinterpret_cast<double*>(static_cast<char*>(value) + at);
        expect_with(number, not_a_number, SUREFOOT_ERROR_VALUE, "holds a NaN");
      }
    }
  }

  template <class Value>
  void mutate(Value& argument) const {
    if constexpr (requires { argument.id; }) {
      expect_with(argument.id, 0, SUREFOOT_ERROR_NULL, "is zero");
      const uintptr_t other_kind = std::is_same_v<Value, surefoot_level> ? scratch_id : level_id;
      for (const uintptr_t id : {stale_id, other_kind, uintptr_t{1}, ~uintptr_t{0}}) {
        expect_with(argument.id, id, SUREFOOT_ERROR_STALE, "names nothing of its kind");
      }
    } else if constexpr (std::is_same_v<Value, surefoot_object>) {
      expect_with(argument.generation, argument.generation + 1, SUREFOOT_ERROR_STALE, "is stale");
      expect_with(argument.index, SUREFOOT_NONE, SUREFOOT_ERROR_STALE, "is made up");
    } else {
      mutate_numbers(&argument, numbers_in(argument));
    }
  }

  template <class Value>
  void mutate(Value*& argument) const {
    if (!optional.contains(reinterpret_cast<const void*>(argument)))
      expect_with(argument, nullptr, SUREFOOT_ERROR_NULL, "is null");
    if constexpr (std::is_class_v<Value>) {
      std::remove_const_t<Value> copy = *argument;
      Value* const right = std::exchange(argument, &copy);
      if constexpr (requires { copy.struct_size; }) {
        for (const uint32_t size : {0U, copy.struct_size + 8}) {
          expect_with(copy.struct_size, size, SUREFOOT_ERROR_SIZE, "has the wrong size");
        }
      }
      if (std::is_const_v<Value>) mutate_numbers(&copy, numbers_in(copy));
      argument = right;
    }
  }

  std::string name_;
  int position_ = 0;
  const std::function<surefoot_status()>* again_ = nullptr;
};

}  // namespace surefoot::tests
