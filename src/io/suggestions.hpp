#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace surefoot::io {

/// The choice that `word` is likely a misspelling of, if any.
[[nodiscard]] std::optional<std::string_view> likely_meant(std::string_view word,
                                                           std::span<const std::string_view> choices);

/// The end of a message about a word that is not among the choices: `did you mean "radius"?`, or else a list of them.
[[nodiscard]] std::string suggestion(std::string_view word, std::span<const std::string_view> choices);

}  // namespace surefoot::io
