#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

// Where the core's memory comes from. Only what a function returns to its caller, such as a `std::vector` or the
// message of an `Error`, uses the standard allocator.

namespace surefoot {

/// Both functions may be called from any thread that uses the library. An alignment is a power of two, up to 64.
struct AllocatorHook {
  /// It must not return null. It may throw, but the core then frees nothing on the way out, and the call may end the
  /// program.
  void* (*allocate)(void* user_data, std::size_t size, std::size_t alignment) = nullptr;
  /// It gets the size and the alignment that the memory was allocated with.
  void (*deallocate)(void* user_data, void* memory, std::size_t size, std::size_t alignment) = nullptr;
  void* user_data = nullptr;
};

/// Call it before any other thread uses the library. An empty hook restores `operator new`. Returns false, and changes
/// nothing, while any of the core's memory is in use, or if only one of the functions is given.
bool set_allocator(const AllocatorHook& hook);

namespace detail {
[[nodiscard]] void* allocate(std::size_t size, std::size_t alignment);
void deallocate(void* memory, std::size_t size, std::size_t alignment) noexcept;
}  // namespace detail

/// A standard allocator that calls the hook.
template <class T>
struct HookedAllocator {
  using value_type = T;  // NOLINT(readability-identifier-naming): the standard's name.

  HookedAllocator() = default;
  template <class Other>
  constexpr HookedAllocator(const HookedAllocator<Other>& /*other*/) noexcept {}

  [[nodiscard]] T* allocate(std::size_t count) {
    return static_cast<T*>(detail::allocate(count * sizeof(T), alignof(T)));
  }
  void deallocate(T* memory, std::size_t count) noexcept { detail::deallocate(memory, count * sizeof(T), alignof(T)); }

  friend constexpr bool operator==(const HookedAllocator&, const HookedAllocator&) { return true; }
};

template <class T>
using HookedVector = std::vector<T, HookedAllocator<T>>;
using HookedString = std::basic_string<char, std::char_traits<char>, HookedAllocator<char>>;

template <class T, class... Arguments>
[[nodiscard]] std::shared_ptr<T> make_hooked_shared(Arguments&&... arguments) {
  return std::allocate_shared<T>(HookedAllocator<T>(), std::forward<Arguments>(arguments)...);
}

/// A base that makes `new` and `delete` of a class call the hook.
struct HookedObject {
  static constexpr std::size_t heap_alignment = 64;

  // NOLINTNEXTLINE(misc-new-delete-overloads): the sized form matches it.
  static void* operator new(std::size_t size) { return detail::allocate(size, heap_alignment); }
  static void operator delete(void* memory, std::size_t size) noexcept {
    detail::deallocate(memory, size, heap_alignment);
  }
};

}  // namespace surefoot
