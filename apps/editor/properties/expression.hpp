#pragma once

#include <optional>
#include <string_view>

namespace surefoot::editor {

/// What is typed for a number: one, or several with + - * / between them, such as "1.8*2+0.25". Nothing if it is
/// neither, or if the result is not finite.
[[nodiscard]] std::optional<double> evaluate_expression(std::string_view typed);

}  // namespace surefoot::editor
