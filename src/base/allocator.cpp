#include "surefoot/allocator.hpp"

#include <atomic>
#include <new>

namespace surefoot {
namespace {

constinit AllocatorHook present_hook;
/// Memory must go back to the allocator that it came from, so the hook can change only while this is 0.
constinit std::atomic<std::size_t> blocks_in_use = 0;

bool is_over_aligned(std::size_t alignment) { return alignment > __STDCPP_DEFAULT_NEW_ALIGNMENT__; }

}  // namespace

bool set_allocator(const AllocatorHook& hook) {
  if (blocks_in_use > 0 || (hook.allocate == nullptr) != (hook.deallocate == nullptr)) return false;
  present_hook = hook;
  return true;
}

void* detail::allocate(std::size_t size, std::size_t alignment) {
  void* memory = present_hook.allocate != nullptr ? present_hook.allocate(present_hook.user_data, size, alignment)
                 : is_over_aligned(alignment)     ? ::operator new (size, std::align_val_t{alignment})
                                                  : ::operator new(size);
  ++blocks_in_use;
  return memory;
}

void detail::deallocate(void* memory, std::size_t size, std::size_t alignment) noexcept {
  if (present_hook.deallocate != nullptr) {
    present_hook.deallocate(present_hook.user_data, memory, size, alignment);
  } else if (is_over_aligned(alignment)) {
    ::operator delete (memory, std::align_val_t{alignment});
  } else {
    ::operator delete(memory);
  }
  --blocks_in_use;
}

}  // namespace surefoot
