#pragma once

#include "import/gltf/field.hpp"

namespace surefoot::import {

/// Refuses a document's `extensionsRequired` if one of them is not read and could change the triangles.
void check_required_extensions(const Field& required);

}  // namespace surefoot::import
