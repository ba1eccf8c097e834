#include "surefoot/allocator.hpp"

#include <new>

#include "errors.hpp"
#include "sized_structs.hpp"

using namespace surefoot;
using namespace surefoot::c_api;

namespace {

constinit surefoot_allocator callers_allocator{};

void* allocate_or_throw(void* /*user_data*/, size_t size, size_t alignment) {
  void* memory = callers_allocator.allocate(callers_allocator.user_data, size, alignment);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

}  // namespace

surefoot_status surefoot_set_allocator(const surefoot_allocator* allocator) {
  return guarded(__func__, [&] {
    surefoot_allocator given{};
    AllocatorHook hook;
    if (allocator != nullptr) {
      given = read_sized(allocator, "allocator");
      if (given.allocate == nullptr) fail(SUREFOOT_ERROR_NULL, "allocate", "is null");
      hook = {allocate_or_throw, &deref(given.deallocate, "deallocate"), given.user_data};
    }
    require(set_allocator(hook), "allocator", "cannot be changed while any of the library's memory is in use");
    callers_allocator = given;
  });
}
