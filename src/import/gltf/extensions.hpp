#pragma once

#include "import/gltf/json_field.hpp"

namespace surefoot::import {

/// Refuses a document's `extensionsRequired` if one of them is not read and could change the triangles.
void check_required_extensions(const JsonField& required);

}  // namespace surefoot::import
