#include "import/limits.hpp"

#include "import/parse_error.hpp"
#include "io/errors.hpp"
#include "io/text.hpp"

namespace surefoot::import {

Error too_many(const std::string& things, std::uint64_t limit) {
  return io::over_limit("more " + things + " than the limit of " + std::to_string(limit));
}

void ByteBudget::spend(std::uint64_t bytes, const std::string& location) {
  if (bytes > left()) {
    throw ParseError(location,
                     io::over_limit("the model unpacks to more than the limit of " + io::format_bytes(limit_)));
  }
  spent_ += bytes;
}

}  // namespace surefoot::import
