#pragma once

#include <cstdint>
#include <memory>
#include <utility>

// A handle is a place in one table for the process, with a count of how often that place has been used. So a handle
// that is stale, made up or of another kind is found out without touching the memory that it once named.

namespace surefoot::c_api {

/// What a handle names.
struct Holding {
  Holding() = default;
  Holding(const Holding&) = delete;
  Holding& operator=(const Holding&) = delete;
  virtual ~Holding() = default;

  /// A game's world or player, which lasts as long as the game.
  bool is_lent = false;
};

/// Each kind of handle has a specialisation, which derives from `Holding` and has a `noun`.
template <class Handle>
struct Held;

/// The address of a noun tells the kinds apart.
[[nodiscard]] std::uintptr_t enter(std::unique_ptr<Holding> holding, const char* noun);
/// It takes no lock.
[[nodiscard]] Holding& look_up(std::uintptr_t id, const char* noun, const char* argument);
/// The id must name something, or be 0.
void strike_out(std::uintptr_t id) noexcept;
void refuse_if_lent(const Holding& holding, const char* noun);

template <class Handle, class... Arguments>
[[nodiscard]] Handle hold(Arguments&&... arguments) {
  return {enter(std::make_unique<Held<Handle>>(std::forward<Arguments>(arguments)...), Held<Handle>::noun)};
}

template <class Handle>
[[nodiscard]] Held<Handle>& held(Handle handle, const char* argument = Held<Handle>::noun) {
  return static_cast<Held<Handle>&>(look_up(handle.id, Held<Handle>::noun, argument));
}

/// For a call that changes it.
template <class Handle>
[[nodiscard]] Held<Handle>& owned(Handle handle) {
  Held<Handle>& holding = held(handle);
  refuse_if_lent(holding, Held<Handle>::noun);
  return holding;
}

template <class Handle>
void destroy(Handle handle) {
  (void)owned(handle);
  strike_out(handle.id);
}

}  // namespace surefoot::c_api
