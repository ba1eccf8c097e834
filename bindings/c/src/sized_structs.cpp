#include "sized_structs.hpp"

#include <algorithm>
#include <string>

#include "errors.hpp"

namespace surefoot::c_api {

std::uint32_t checked_size(const void* pointer, const char* argument, std::span<const std::size_t> known) {
  const std::uint32_t size = deref(static_cast<const std::uint32_t*>(pointer), argument);
  if (std::find(known.begin(), known.end(), size) != known.end()) return size;
  fail(SUREFOOT_ERROR_SIZE, argument,
       "struct_size is " + std::to_string(size) + ", and must be " + std::to_string(known.back()));
}

}  // namespace surefoot::c_api
