#pragma once

#include <optional>

#include "editor/model/commands.hpp"
#include "editor/tools/tool_context.hpp"

namespace surefoot::editor {

/// Fits a ladder to the nearest wall within a character's height of `place`, which the camera must see. Nothing if
/// there is no wall that is higher than a step.
[[nodiscard]] std::optional<LadderSite> ladder_site_near(const ToolContext& context, const Vec3& place);

}  // namespace surefoot::editor
