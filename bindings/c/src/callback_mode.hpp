#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "requests.hpp"
#include "surefoot.h"
#include "surefoot/modes.hpp"

namespace surefoot::c_api {

/// Holds a mode's name. It is a base class so that it is made before `Mode`, which keeps only a view of the name.
struct ModeName {
  std::string own_name;
};

/// A movement mode that is written in C.
class CallbackMode final : private ModeName, public Mode {
 public:
  /// The definition must have been checked. Its `release` is not called unless `take_user_data` has been.
  CallbackMode(const surefoot_mode_definition& definition, std::vector<ButtonHint> its_hints);
  ~CallbackMode() override;
  void take_user_data() { owns_user_data_ = true; }

  void update(ModeTick& tick) const override;
  [[nodiscard]] bool is_active(ModeTick& tick) const override;
  void move(ModeTick& tick) const override;
  [[nodiscard]] std::vector<ButtonHint> hints(const CharacterSettings& /*settings*/) const override { return hints_; }
  void reset(std::byte* state) const override;

  /// The size of the state before it is rounded up.
  [[nodiscard]] std::size_t stated_size() const { return initial_state_.size(); }

 private:
  /// Calls one of the two, unless both are null or an earlier callback of this step has failed.
  bool call(ModeTick& tick, surefoot_mode_callback action, surefoot_mode_test_callback test) const;

  /// Only its callbacks and `user_data` may be used.
  surefoot_mode_definition callbacks_;
  std::vector<std::byte> initial_state_;
  std::vector<ButtonHint> hints_;
  bool owns_user_data_ = false;
};

/// A step or a game's tick that is running on this thread. It tells the callbacks whose step it is, and keeps their
/// error.
class RunningStep {
 public:
  RunningStep(surefoot_world world, surefoot_character character);
  RunningStep(const RunningStep&) = delete;
  RunningStep& operator=(const RunningStep&) = delete;
  ~RunningStep();

  /// Fails if a mode asked for a number that is out of its range.
  void require_good_requests() const;

  /// The tick behind the one that a running callback was given. It fails for any other.
  [[nodiscard]] static const ModeTick& tick_behind(const surefoot_mode_tick* given);

 private:
  friend class CallbackMode;

  surefoot_world world_;
  surefoot_character character_;
  /// Null between callbacks.
  const surefoot_mode_tick* shown_tick_ = nullptr;
  const ModeTick* tick_ = nullptr;
  const Mode* failed_mode_ = nullptr;
  FieldError error_;
};

}  // namespace surefoot::c_api
