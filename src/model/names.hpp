#pragma once

#include <span>
#include <string>
#include <string_view>

#include "surefoot/model.hpp"

// What Godot's and Unreal's naming habits say about a part. Letter case never matters.

namespace surefoot::models {

/// Whether the name says -noimp, so that the thing and all below it are left out.
[[nodiscard]] bool is_left_out(std::string_view name);

/// Sets `collides` and `drawn` by the -colonly and UCX_ rules. Each part answers to its own name and to its entry of
/// `owners`: the name of the object that it is a piece of, or an empty one.
void apply_name_rules(std::span<ModelPart> parts, std::span<const std::string> owners);

}  // namespace surefoot::models
