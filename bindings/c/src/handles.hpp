#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "arguments.hpp"
#include "surefoot/allocator.hpp"

// A handle is a generational index: a slot in one table for the process, and a count of how often that slot has been
// used. So a handle that is stale, made up or of another type is detected without touching freed memory.

namespace surefoot::c_api {

/// The base of every object that has a handle.
struct HandleObject : HookedObject {
  HandleObject() = default;
  HandleObject(const HandleObject&) = delete;
  HandleObject& operator=(const HandleObject&) = delete;
  virtual ~HandleObject() = default;

  /// A game's world, sensors or player, which lasts as long as the game.
  bool is_owned_by_game = false;
};

/// Each kind of handle has a specialisation, which derives from `HandleObject` and has a `type_name`.
template <class Handle>
struct ObjectFor;

/// Types are told apart by the address of `type_name`.
[[nodiscard]] std::uintptr_t register_handle(std::unique_ptr<HandleObject> object, const char* type_name);
/// It takes no lock.
[[nodiscard]] HandleObject& find_handle(std::uintptr_t id, const char* type_name, const char* argument);
/// The id must name something, or be 0.
void release_handle(std::uintptr_t id) noexcept;
void require_mutable(const HandleObject& object, const char* type_name);

/// While it lasts, this thread can change or destroy no object. So a callback cannot pull one from under its caller.
class ReadOnlyScope {
 public:
  ReadOnlyScope();
  ReadOnlyScope(const ReadOnlyScope&) = delete;
  ReadOnlyScope& operator=(const ReadOnlyScope&) = delete;
  ~ReadOnlyScope();

 private:
  /// A mode may make a query whose filter has a callback.
  bool was_read_only_;
};

template <class Handle, class... Arguments>
[[nodiscard]] Handle make_handle(Arguments&&... arguments) {
  return {register_handle(std::make_unique<ObjectFor<Handle>>(std::forward<Arguments>(arguments)...),
                          ObjectFor<Handle>::type_name)};
}

/// Constructs an object, and gives its handle to the caller.
template <class Handle, class... Arguments>
void create_handle(Handle* output, Arguments&&... arguments) {
  Handle& handle = deref(output, ObjectFor<Handle>::type_name);
  handle = make_handle<Handle>(std::forward<Arguments>(arguments)...);
}

template <class Handle>
[[nodiscard]] ObjectFor<Handle>& lookup(Handle handle, const char* argument = ObjectFor<Handle>::type_name) {
  return static_cast<ObjectFor<Handle>&>(find_handle(handle.id, ObjectFor<Handle>::type_name, argument));
}

/// Fails for what a game owns, and in a `ReadOnlyScope`.
template <class Handle>
[[nodiscard]] ObjectFor<Handle>& lookup_mutable(Handle handle) {
  ObjectFor<Handle>& object = lookup(handle);
  require_mutable(object, ObjectFor<Handle>::type_name);
  return object;
}

template <class Handle>
void destroy(Handle handle) {
  (void)lookup_mutable(handle);
  release_handle(handle.id);
}

}  // namespace surefoot::c_api
