#pragma once

#include <string>
#include <string_view>

// Each of these takes any bytes, such as a name from a stranger's level, and gives text that stays text.

namespace surefoot::cli {

/// One line that a terminal shows and does not obey.
[[nodiscard]] std::string printable(std::string_view text);

/// With its quotes. It is also safe within a page's script.
[[nodiscard]] std::string json_string(std::string_view text);

[[nodiscard]] std::string base64(std::string_view bytes);

}  // namespace surefoot::cli
