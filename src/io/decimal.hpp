#pragma once

#include <optional>
#include <string>
#include <string_view>

// What std::from_chars and std::to_chars do with a finite double, for standard libraries that lack them.

namespace surefoot::io {

[[nodiscard]] std::optional<double> read_decimal(std::string_view text);
[[nodiscard]] std::string shortest_decimal(double number);

}  // namespace surefoot::io
