// What takes the place of parts of the standard library.

#include <algorithm>
#include <cstdlib>
#include <new>

#include "imports.hpp"

namespace {

void* checked(void* memory) {
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

}  // namespace

// Only colors use pow, whose tables would be a thirtieth of the download.
// NOLINTNEXTLINE(readability-identifier-naming): the linker chooses the name.
extern "C" double __wrap_pow(double base, double exponent) { return power(base, exponent); }

// The library's own would end the program when memory runs out. Its operator delete calls free.
void* operator new(std::size_t size) { return checked(std::malloc(std::max<std::size_t>(size, 1))); }

void* operator new(std::size_t size, std::align_val_t alignment) {
  const auto unit = static_cast<std::size_t>(alignment);
  return checked(std::aligned_alloc(unit, (size / unit + 1) * unit));
}
