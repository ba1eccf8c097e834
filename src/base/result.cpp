#include "surefoot/result.hpp"

#include <cstdio>
#include <cstdlib>

namespace surefoot::detail {

void abort_with(const Error& error) {
  std::fprintf(stderr, "surefoot: value() of a failed result: %s\n", error.message.c_str());
  std::abort();
}

}  // namespace surefoot::detail
