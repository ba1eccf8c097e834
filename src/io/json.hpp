#pragma once

#include <cstddef>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "surefoot/result.hpp"

// Include <nlohmann/json.hpp> as well to call this. It is left out because it is slow to compile.

namespace surefoot::io {

struct JsonOptions {
  /// How many lists and objects may be inside one another.
  std::size_t max_depth = 64;
  /// How many values there may be in all. A value takes far more memory than its text, so a size limit is not enough.
  std::size_t max_values = std::size_t{1} << 26;
  /// Otherwise the last one counts.
  bool refuse_duplicate_keys = false;
};

/// Parses UTF-8 text. The limits are checked before anything is built. An error reads "line 3, column 7: ...", and
/// does not name the file.
[[nodiscard]] Result<nlohmann::json> parse_json(std::string_view text, const JsonOptions& options = {});

}  // namespace surefoot::io
