#include "import/limits.hpp"

#include "import/parse_error.hpp"
#include "io/text.hpp"

namespace surefoot::import {

std::string over_limit(const std::string& things, std::uint64_t limit) {
  return "more " + things + " than the limit of " + std::to_string(limit);
}

void ByteBudget::spend(std::uint64_t bytes, const std::string& location) {
  if (bytes > limit_ - spent_) {
    throw ParseError(location, "the model unpacks to more than the limit of " + io::format_bytes(limit_));
  }
  spent_ += bytes;
}

}  // namespace surefoot::import
