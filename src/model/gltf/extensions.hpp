#pragma once

#include "model/gltf/field.hpp"

namespace surefoot::models {

/// Refuses a document's `extensionsRequired` if one of them is not read and could change the triangles.
void check_required_extensions(const Field& required);

}  // namespace surefoot::models
