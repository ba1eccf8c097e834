#pragma once

#include <optional>
#include <string_view>

namespace surefoot::editor {

/// Evaluates what is typed in a number field: numbers joined by + - * /, such as "1.8*2+0.25". Nothing if the text is
/// malformed or the result is not finite.
[[nodiscard]] std::optional<double> evaluate_expression(std::string_view typed);

}  // namespace surefoot::editor
