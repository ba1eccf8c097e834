#pragma once

#include <string>
#include <string_view>

namespace surefoot::checker {

/// Any bytes as a JSON string, with its quotes. It is safe inside an HTML script too.
[[nodiscard]] std::string json_string(std::string_view text);

/// Any bytes as the text of an HTML element or attribute.
[[nodiscard]] std::string html_text(std::string_view text);

[[nodiscard]] std::string base64(std::string_view bytes);

}  // namespace surefoot::checker
