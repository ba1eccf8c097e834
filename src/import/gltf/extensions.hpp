#pragma once

#include "import/gltf/json_field.hpp"

namespace surefoot::import {

/// Throws if `extensionsRequired` lists an extension that is not supported and could change the triangles.
void check_required_extensions(const JsonField& required);

}  // namespace surefoot::import
